#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

// An EXR's channels are known only by their names. Results are indices into the list of names.
namespace rainshot {

struct ExrPart {
    std::string name;
    std::vector<std::string> channels;
};

/// The first part in colour that has a customary name, or whose layer has; else the first with
/// plain R, G and B; else the first in colour, or in grey.
int main_part(const std::vector<ExrPart>& parts);

/// The main layer: plain R, G and B, else a layer with a customary name, else the first layer in
/// colour, else a lone grey channel. Throws Error if there is none.
std::array<int, 3> rgb_by_name(const std::vector<std::string>& spelled);

/// The alpha in the same layer as the channel `colour`.
std::optional<int> alpha_beside(int colour, const std::vector<std::string>& names);

}  // namespace rainshot
