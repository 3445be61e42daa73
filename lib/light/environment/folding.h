#pragma once

#include "base/core/vector.h"

namespace rainshot {

/// Finds a place in a picture for every direction. Sideways the picture repeats in mirror image,
/// which carries on its horizon and its detail. Above and below, a mirror would hang the skyline in
/// the sky, so only the outer band is mirrored.
class Folding {
public:
    /// That band's fraction of the half height.
    static constexpr float band = 0.25F;

    struct Folded {
        Vec2f slope;
        float excess;  ///< How far above or below the picture it is, in half heights.
    };

    /// Of the picture, in slope.
    explicit Folding(Vec2f half_extent);

    Folded operator()(const Vec3f& direction) const;
    /// A unit vector whose y is further than this from 0 has at least that excess.
    float sine_at(float excess) const;

    bool operator==(const Folding&) const = default;

private:
    Vec2f half_;
    Vec2f half_angle_;
};

}  // namespace rainshot
