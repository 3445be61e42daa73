#pragma once

#include <cstdint>
#include <string>

#include "io/scenes/imported_scene.h"

namespace rainshot {

/// Where a cylinder or cone sits on its point. The file cannot say, and dialects differ.
enum class RtAnchor : uint8_t { center, base };

/// MiniRT's format and its common dialects. Errors are located in `source`.
ImportedScene parse_rt(std::string_view bytes, const std::string& source, RtAnchor anchor);

}  // namespace rainshot
