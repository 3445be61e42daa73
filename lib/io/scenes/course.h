#pragma once

#include <filesystem>
#include <string>

#include "io/scenes/imported_scene.h"

namespace rainshot {

/// The JSON of the CSC317 course's ray tracer, with the keys of its glass-chess extension.
/// Errors are located in `file`, and meshes are relative to it.
ImportedScene parse_course_json(std::string_view bytes, const std::filesystem::path& file);

}  // namespace rainshot
