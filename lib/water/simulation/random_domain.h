#pragma once

#include <cstdint>

namespace rainshot {

/// Salts the hash of each kind of event, so that their random numbers are independent. Add new
/// values at the end, because renumbering would change every shot's water.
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
    slip,
    return_in_loop,
    stitch,
    route,
    wiper,
    falling_rain,
};

}  // namespace rainshot
