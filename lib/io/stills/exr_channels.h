#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

// An EXR's channels are known only by their names. Results are indices into the list of names.
namespace rainshot {

/// The main layer: plain R, G and B, else a layer with a customary name, else the first layer in
/// colour, else a lone grey channel. Throws Error if there is none.
std::array<int, 3> rgb_by_name(const std::vector<std::string>& spelled);

/// The alpha in the same layer as the channel `colour`.
std::optional<int> alpha_beside(int colour, const std::vector<std::string>& names);

}  // namespace rainshot
