#pragma once

#include <filesystem>
#include <string>

#include "job/shot/presets.h"

namespace rainshot {

/// The text of a short, commented shot that will be saved as `shot_file`. `background`, which may
/// be empty, gives its projection, size, rate and range.
std::string starter_shot(const std::filesystem::path& shot_file,
                         const std::filesystem::path& background, Preset preset);

/// The same for a picture of a room. `matte` may be empty.
std::string starter_room(const std::filesystem::path& shot_file, const std::filesystem::path& room,
                         const std::filesystem::path& matte, Preset preset);

}  // namespace rainshot
