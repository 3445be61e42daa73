#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace rainshot {

/// One picture of a dataset. Its name and seed follow from its photograph's name, so adding other
/// photographs seldom changes it.
struct Sample {
    std::string name;  ///< Without an extension.
    std::filesystem::path source;
    int seed;
};

/// The pictures in `folder` and below it, but not below `out`, in turn and again until there are
/// `count`. Throws Error if there is none.
std::vector<Sample> samples_of(const std::filesystem::path& folder,
                               const std::filesystem::path& out, std::optional<int> count,
                               int seed);

}  // namespace rainshot
