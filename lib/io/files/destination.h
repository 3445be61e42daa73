#pragma once

#include <filesystem>

namespace rainshot {

/// Where writing to `file` leads once missing folders are made: an absolute path, through every
/// link, also one that leads to nothing yet. A circle of links is left as it is.
std::filesystem::path destination_of(const std::filesystem::path& file);

}  // namespace rainshot
