#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "light/scene/tracer.h"

namespace rainshot {

/// A binary or ASCII STL, whose stored normals are ignored. Errors name `source`.
Mesh parse_stl(std::string_view bytes, const std::string& source);

Mesh read_stl(const std::filesystem::path& file);

}  // namespace rainshot
