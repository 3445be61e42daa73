#pragma once

#include <string_view>

namespace rainshot {

/// A hash of the code that makes frames, taken at build time: see source_digest.cmake.
std::string_view source_digest();

}  // namespace rainshot
