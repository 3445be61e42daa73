#pragma once

#include <filesystem>
#include <string>

namespace rainshot {

/// `folder / name`, with the accents of `name` composed or decomposed as an existing file has them.
/// macOS decomposes them in file names and keyboards do not, and Linux tells the two apart.
std::filesystem::path with_accents_as_stored(const std::filesystem::path& folder,
                                             const std::string& name);

}  // namespace rainshot
