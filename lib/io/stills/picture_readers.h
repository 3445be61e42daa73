#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "io/stills/image_library.h"

// Which of OpenImageIO's readers takes a file. Every fault is an Error.
namespace rainshot {

using Input = std::unique_ptr<OIIO::ImageInput>;

/// OpenImageIO's name for the format. Empty if we read none with that extension.
std::string format_by_extension(const std::filesystem::path& file);

/// Not yet open. Null if no reader knows the file.
Input reader_for(const std::filesystem::path& file);

/// It replaces `input` for a file that OpenImageIO knows but cannot decode in full.
void open_file(Input& input, const std::filesystem::path& file);

inline bool is(const OIIO::ImageInput& input, std::string_view format) {
    return input.format_name() == format;
}

/// Reports the reader's error: as damage, unless it says that the reader lacks a feature.
[[noreturn]] void fail_to_read(const OIIO::ImageInput& input);

}  // namespace rainshot
