#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "base/core/vector.h"
#include "base/image/kernel.h"

namespace rainshot {

/// The shape of the lens's opening, within the unit disc.
struct Aperture {
    static constexpr int most_blades = 16;
    /// In pixels. Even the brightest lamp spills nothing that shows from a smaller blur.
    static constexpr double unseen_radius = 1e-3;

    int blades = 0;
    double rotation = 0;
    double squeeze = 1;
    double cats_eye = 0;
    double rim = 0;

    bool operator==(const Aperture&) const = default;

    /// What spreads a point at `field` in the frame over the opening, scaled to `radius` pixels; a
    /// negative radius turns it half round. It changes smoothly with the radius, from 0 upwards.
    Kernel kernel(double radius, const Vec2& field) const;

    /// The same for a picture of the environment. Its small discs have a softer edge, or each hot
    /// lamp would jump as the edge reached another ring of pixels.
    Kernel soft_kernel(double radius, const Vec2& field) const;
};

/// An aperture as seen from one place in the frame: what two discs and the blades all leave open.
class Opening {
public:
    /// A smaller copy of the opening, which takes away `depth` of the light at a `rim` of 1. Flat
    /// shapes keep a kernel cheap, as it costs only their outlines.
    struct Shade {
        double x, y, scale, depth;
    };
    /// The large ones leave the rim bright, and the small ones are dust.
    static std::span<const Shade> shades();

    /// `field` is that place, from the frame's centre, such that its corners are 1 away. The
    /// opening narrows no further beyond them.
    Opening(const Aperture& aperture, const Vec2& field);

    /// Roughly the distance to its edge: negative inside.
    double outside(const Vec2& point) const {
        const Vec2 p(point.x() * squeeze_, point.y());
        double distance =
            std::sqrt(std::max((p - shift_).squaredNorm(), (p + shift_).squaredNorm())) - 1;
        for (const Vec2& normal : normals())
            distance = std::max(distance, normal.dot(p) - apothem_);
        return distance;
    }
    /// Of the upright line through `x`.
    Chord chord(double x) const;
    double area() const;
    /// The share of the light that passes `point`. The shades' edges are soft by `edge` each way.
    double brightness(const Vec2& point, double edge = 1e-9) const;

    double squeeze() const { return squeeze_; }
    const Vec2& shift() const { return shift_; }
    std::span<const Vec2> normals() const { return {normals_.data(), blades_}; }
    double apothem() const { return apothem_; }
    double rim() const { return rim_; }

private:
    double squeeze_;
    /// The two ends of the barrel, seen from the side, lie this far to either side.
    Vec2 shift_;
    size_t blades_;
    std::array<Vec2, Aperture::most_blades> normals_;
    double apothem_ = 1;
    double rim_;
};

}  // namespace rainshot
