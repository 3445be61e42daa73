#pragma once

#include <array>

#include "base/core/vector.h"
#include "light/environment/texture.h"

namespace rainshot {

/// The world that is likely to lie round a plate: sky over a broken skyline, dark ground, and lamps
/// by night. Its shapes are fixed and the plate only colours them, so footage cannot move them.
/// Directions are unit vectors in the plate's coordinates, and its half extent is in slope.
class Surround {
public:
    /// `plate` is a thumbnail, and `lamps` the light of its lamps alone, at the same size.
    Surround(const Image& plate, const Image& lamps);

    /// How far it takes over from the plate's mirror image: 0 on the plate, and 1 well beyond it.
    static float share(const Vec3f& direction, const Vec2f& half_extent);
    /// Filtered for samples that lie the angle `spacing` apart.
    Rgb radiance(const Vec3f& direction, const Vec2f& half_extent, float spacing) const;

private:
    const Texture* landscape_;
    const Texture* lamps_ = nullptr;  ///< Null by day.
    Rgb sky_;
    Rgb ground_;
    float horizon_;  ///< From -1 at the plate's bottom edge to 1 at its top.
    std::array<Rgb, 3> lamp_colours_;
    float lamp_strength_;
};

}  // namespace rainshot
