#include "light/optics/aperture.h"

#include <algorithm>
#include <cmath>
#include <complex>

#include "base/core/units.h"

namespace rainshot {

Opening::Opening(const Aperture& aperture, const Vec2& field)
    : squeeze_(aperture.squeeze),
      shift_(0.7 * aperture.cats_eye * field.norm() * field),
      blades_(aperture.blades) {
    if (blades_ == 0) return;
    const std::complex<double> half_sector = std::polar(1.0, pi / aperture.blades);
    apothem_ = half_sector.real();
    std::complex<double> normal = std::polar(1.0, pi / 2 + aperture.rotation) * half_sector;
    for (size_t i = 0; i < blades_; ++i, normal *= square(half_sector))
        normals_[i] = {normal.real(), normal.imag()};
}

Chord Opening::chord(double x) const {
    x *= squeeze_;
    Chord chord{-1, 1};
    for (const Vec2& centre : {shift_, Vec2(-shift_)}) {
        const double half = std::sqrt(std::max(1 - square(x - centre.x()), 0.0));
        chord = {std::max(chord.low, centre.y() - half), std::min(chord.high, centre.y() + half)};
    }
    for (const Vec2& normal : normals()) {
        // An upright blade gives an infinity, which opens or shuts the whole line.
        const double crossing = (apothem_ - normal.x() * x) / normal.y();
        if (std::signbit(normal.y())) {
            chord.low = std::max(chord.low, crossing);
        } else {
            chord.high = std::min(chord.high, crossing);
        }
    }
    return chord;
}

double Opening::area() const {
    if (blades_ == 0 && shift_.isZero(0)) return pi / squeeze_;
    constexpr int slices = 64;
    double sum = 0;
    for (int i = 0; i < slices; ++i) {
        const auto [low, high] = chord(((2 * i + 1.0) / slices - 1) / squeeze_);
        sum += std::max(high - low, 0.0);
    }
    return sum * 2 / (slices * squeeze_);
}

KernelGrid Aperture::kernels(int width, int height, double radius, double field_per_pixel) const {
    // The planes are means over pixels already, and a kernel's own pixels would add as much again:
    // a variance of 1/12, against a disc's of a quarter of its radius squared.
    radius = std::copysign(std::sqrt(std::max(square(radius) - 1.0 / 3, 0.0)), radius);
    // Under a pixel or two no shape can be seen.
    const bool round = (blades == 0 && squeeze == 1 && cats_eye == 0) || std::abs(radius) < 1.5;
    if (round) return KernelGrid(Kernel::disc(std::abs(radius)));

    const Vec2 middle = Vec2(width, height) / 2;
    const auto kernel_at = [&](const Vec2& pixel) {
        Vec2 field = (pixel - middle).cwiseProduct(Vec2(1, -1)) * field_per_pixel;
        const Opening opening(*this, field / std::max(1.0, field.norm()));
        // The steps between slices show only in a shape of few pixels.
        const int slices = std::abs(radius) < 4 * squeeze ? 8 : 3;
        return Kernel::of_shape(std::abs(radius), slices, [&](double x) {
            const auto [low, high] = opening.chord(x / radius);
            return radius > 0 ? Chord{-radius * high, -radius * low}
                              : Chord{-radius * low, -radius * high};
        });
    };
    if (cats_eye == 0) return KernelGrid(kernel_at(middle));
    return {width, height, [&](int x, int y) { return kernel_at(Vec2(x, y)); }};
}

}  // namespace rainshot
