#include "optics/aperture.h"

#include <algorithm>
#include <cmath>

#include "core/random.h"
#include "image/convolve.h"

namespace rainshot {

double Aperture::outside(const Vec2& point, const Vec2& field) const {
    const Vec2 p(point.x() * squeeze, point.y());
    double distance = p.norm() - 1;
    // The two ends of the barrel, seen from the side, each hide part of the opening.
    const Vec2 shift = 0.7 * cats_eye * field.norm() * field;
    if (cats_eye > 0) distance = std::max((p - shift).norm(), (p + shift).norm()) - 1;
    if (blades == 0) return distance;

    const double sector = 2 * pi / blades;
    const double turn = std::atan2(p.y(), p.x()) - pi / 2 - rotation;
    const double from_middle = turn - sector * (std::floor(turn / sector) + 0.5);
    return std::max(distance, p.norm() * std::cos(from_middle) - std::cos(sector / 2));
}

double Aperture::area(const Vec2& field) const {
    if (blades == 0 && cats_eye == 0) return pi / squeeze;
    constexpr int steps = 12;
    double covered = 0;
    for (int y = -steps; y <= steps; ++y) {
        for (int x = -steps; x <= steps; ++x) {
            covered +=
                std::clamp(0.5 - steps * outside(Vec2(x / squeeze, y) / steps, field), 0.0, 1.0);
        }
    }
    return covered / square(steps) / squeeze;
}

uint64_t Aperture::hash() const {
    return hash_of(blades, rotation, squeeze, cats_eye);
}

void Aperture::blur(std::span<Plane> planes, double radius, double field_per_pixel) const {
    // The planes are means over pixels already, and a kernel's own pixels would add as much again:
    // a variance of 1/12, against a disc's of a quarter of its radius squared.
    radius = std::copysign(std::sqrt(std::max(square(radius) - 1.0 / 3, 0.0)), radius);
    // Under a pixel or two no shape can be seen.
    const bool round = (blades == 0 && squeeze == 1 && cats_eye == 0) || std::abs(radius) < 1.5;
    if (round) return convolve(planes, Kernel::disc(std::abs(radius)));

    const Vec2 middle = Vec2(planes[0].width(), planes[0].height()) / 2;
    const auto kernel_at = [&](const Vec2& pixel) {
        Vec2 field = (pixel - middle).cwiseProduct(Vec2(1, -1)) * field_per_pixel;
        field /= std::max(1.0, field.norm());
        return Kernel::of(Kernel::reach_of(std::abs(radius)), [&](int x, int y) {
            // A squeezed shape's edge is nearer than `outside` says, at its sides.
            const double slope =
                Vec2(x * square(squeeze), y).norm() / std::max(Vec2(x * squeeze, y).norm(), 1e-9);
            const double pixels =
                outside(Vec2(x, -y) / radius, field) * std::abs(radius) / std::max(slope, 1.0);
            return std::clamp(0.5 - pixels, 0.0, 1.0);
        });
    };
    if (cats_eye == 0) return convolve(planes, kernel_at(middle));
    convolve(planes, [&](int x, int y) { return kernel_at(Vec2(x, y)); });
}

}  // namespace rainshot
