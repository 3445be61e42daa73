#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace rainshot {

/// A DPX less the padding that makes each row whole words, which OpenImageIO 2.4 would read as
/// pixels. None for a file that has none.
std::optional<std::string> dpx_without_padding(const std::filesystem::path& file);

}  // namespace rainshot
