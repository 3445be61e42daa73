#pragma once

#include <algorithm>

#include "io/files/big_endian.h"

// Numbers as RIFF stores them.
namespace rainshot {

inline std::string little_endian(size_t value, int bytes = 4) {
    std::string text = big_endian(value, bytes);
    std::ranges::reverse(text);
    return text;
}

}  // namespace rainshot
