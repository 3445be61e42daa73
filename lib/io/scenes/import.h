#pragma once

#include <filesystem>

#include "io/scenes/rt.h"

namespace rainshot {

/// Whether its extension is `.rt` or `.json`, in any letter case.
bool is_importable(const std::filesystem::path& file);

/// Reads such a file, and makes sure that the meshes which it names exist.
ImportedScene import_scene(const std::filesystem::path& file, RtAnchor anchor);

}  // namespace rainshot
