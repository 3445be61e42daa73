#pragma once

#include <cstdint>

namespace rainshot {

/// Keeps apart the random numbers of different kinds of event. Append only: the values are keys.
enum class RandomDomain : uint8_t {
    large_drop,
    micro_droplet,
    raindrop,
    spray,
    inflow,
    placed,
    hero,
    gust,
    grip,
    outline,
    meander,
    stream,
    drying,
    overflow,
    return_in_loop,
};

}  // namespace rainshot
