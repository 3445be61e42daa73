#pragma once

#include <cstdint>

namespace rainshot {

/// What a run does about its movies. The last three split the work between runs.
enum class MovieStep : uint8_t {
    encode,
    skip,
    store,  ///< Puts their pictures in a folder beside each.
    join,   ///< Encodes those pictures, and writes nothing but movies.
};

}  // namespace rainshot
