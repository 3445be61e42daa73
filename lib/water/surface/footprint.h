#pragma once

#include <bit>
#include <cstring>
#include <span>
#include <vector>

#include "water/simulation/drop.h"
#include "water/surface/primitive.h"

namespace rainshot {

/// An ellipse of wetted glass.
struct Blot {
    Vec2f centre;
    std::array<float, 3> to_round;  ///< As in Cap.
    float radius;
};

/// A straight stretch of stream, whose width changes evenly along it.
struct Stretch {
    /// Each end's x, y and half width, and how far it has drawn back from that as it breaks.
    std::array<float, 4> from, to;
    float sunk;    ///< See primitive.h.
    float strand;  ///< The runner's id. Stretches of one strand meet in kinks, and others in webs.

    Capsule hull() const { return {{from[0], from[1]}, {to[0], to[1]}, std::max(from[2], to[2])}; }
};

/// The wetted glass in one window, before the dirt has moved its edge. Its shape depends on this
/// alone, and every member is made of floats, so that a hash of its bytes leaves nothing out.
struct Footprint {
    struct Window {
        Vec2f low;
        float cell;
        float columns, rows;
        Vec2f dirt_offset;
        float stream_dirt;  ///< How far the dirt typically moves a stream's edge.
    };
    /// What the blots have in common.
    struct Body {
        Vec2f centre = Vec2f::Zero();
        float radius = 0;
        float sunk = 0;
        Vec2f lean = Vec2f::Zero();  ///< See Drop.
        float dirt = 0;              ///< How far the dirt typically moves its upper edge.
        float taper = 0;             ///< How much wider it is on its heavy side.
    };

    Window window;
    Body body{};
    size_t blot_count = 0;
    std::array<Blot, Drop::most_lobes> blot_storage{};
    std::vector<Stretch> stretches{};  ///< Strand by strand.

    std::span<const Blot> blots() const { return {blot_storage.data(), blot_count}; }
    uint64_t hash() const;
    /// Pins the edge on the dirt, and spans it with a smooth surface.
    SampledShape shape() const;
};

/// One multiply per word, since this runs for every drop of every frame.
template <class Floats>
uint64_t hash_of_bytes(const Floats& floats, uint64_t hash = 0) {
    static_assert(alignof(Floats) == sizeof(float));
    std::array<uint64_t, (sizeof(Floats) + 7) / 8> words{};
    std::memcpy(words.data(), std::as_bytes(std::span(&floats, 1)).data(), sizeof(Floats));
    for (const uint64_t word : words) hash = (std::rotl(hash, 29) ^ word) * 0x9e3779b97f4a7c15U;
    return hash;
}

}  // namespace rainshot
