#pragma once

#include <cmath>

#include "water/simulation/physics.h"
#include "water/simulation/water.h"

// Water made by hand, so that tests of its shape and picture do not depend on the simulation.
namespace rainshot {

inline Drop cap_at(uint32_t id, const Vec2& position, double radius, double angle = 50.0_deg) {
    Drop drop = spherical_cap(id, position, physics::cap_volume(radius, angle), angle);
    drop.id = id;
    return drop;
}

/// Stretched and sagging.
inline Drop rough_drop(uint32_t id, const Vec2& position) {
    Drop drop = cap_at(id, position, 2.0_mm);
    drop.lobe_storage[0].stretch = {0.1F, -0.15F};
    drop.lean = {0.1F, -0.4F};
    drop.measure();
    return drop;
}

/// Two lobes of radius 1.5 mm, 1.3 mm to the left and right.
inline Drop necked_drop(uint32_t id, const Vec2& position) {
    Drop drop = cap_at(id, position, 2.0_mm);
    drop.lobe_count = 2;
    drop.lobe_storage[0] = {.offset = Vec2f(-1.3_mm, 0), .radius = 1.5_mm};
    drop.lobe_storage[1] = {.offset = Vec2f(1.3_mm, 0), .radius = 1.5_mm};
    drop.measure();
    return drop;
}

/// A runner whose head reaches `head` at time 0, and its kinked stream over the 12 mm above.
inline void add_runner(uint32_t id, const Vec2& head, Water& water) {
    const auto point = [&](int back) {
        return TrackPoint{.centre = head + Vec2(0.4_mm * std::sin(back), back * 1.2_mm),
                          .snag = Vec2f(0.2_mm * std::cos(2 * back), 0),
                          .head_radius = 1.8_mm,
                          .stream_radius = 0.5_mm,
                          .contact_angle = 35.0_deg,
                          .thinning = 0.5F,
                          .life = 2,
                          .time = -0.04 * back};
    };
    for (int back = 10; back > 0; --back) {
        water.tracks.push_back({.id = id, .began = -1, .from = point(back), .to = point(back - 1)});
    }
    water.drops.emplace_back(cap_at(id, head, 1.8_mm)).velocity = {0, -30.0_mm};
}

}  // namespace rainshot
