#include "light/optics/aperture.h"

#include <algorithm>
#include <cmath>
#include <complex>

#include "base/core/noise.h"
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

Kernel Aperture::kernel(double radius, const Vec2& field) const {
    // A disc within a pixel or so has no shape that could be seen, and its edge would cross the
    // pixels' in jerks. A cross with the disc's variance stands in for it.
    const double shaped = smoothstep(0.7, 1.4, std::abs(radius));
    const auto cross = [&] {
        const double arm = square(radius) / 8;
        const double across = arm / square(squeeze);
        return Kernel::of(1, [&](int x, int y) {
            if (x == 0) return y == 0 ? 1 - 2 * (arm + across) : arm;
            return y == 0 ? across : 0;
        });
    };
    if (std::abs(radius) < unseen_radius) return {};
    if (shaped == 0) return cross();

    // The planes are means over pixels already, and a kernel's own pixels would add as much again:
    // a variance of 1/12, against a disc's of a quarter of its radius squared.
    const double size = std::sqrt(square(radius) - 1.0 / 3);
    const Opening opening(*this, field / std::max(1.0, field.norm()));
    // The steps between slices show only in a shape of few pixels.
    const int slices = size < 16 * squeeze ? 6 : 3;
    const Kernel shape = Kernel::of_shape(size, slices, [&](double x) {
        const auto [low, high] = opening.chord(radius > 0 ? x / size : -x / size);
        return radius > 0 ? Chord{-size * high, -size * low} : Chord{size * low, size * high};
    });
    return shaped == 1 ? shape : Kernel::blend(cross(), shape, shaped);
}

KernelGrid Aperture::kernels(int width, int height, double radius, double field_per_pixel) const {
    const double size = std::abs(radius);
    const double softness = smoothstep(1, 2, size) * (1 - smoothstep(9, 14, size));
    const auto kernel_at = [&](const Vec2& field) {
        if (softness == 0) return kernel(radius, field);
        const Opening opening(*this, field / std::max(1.0, field.norm()));
        // An edge two pixels wide adds as much variance as the radius squared loses here.
        const double inner = std::copysign(std::sqrt(std::max(square(size) - 1, 0.25)), radius);
        const Kernel soft = Kernel::of(static_cast<int>(size) + 1, [&](int x, int y) {
            return smoothstep(-1, 1, -opening.outside(Vec2(x, -y) / inner) * std::abs(inner));
        });
        return softness == 1 ? soft : Kernel::blend(kernel(radius, field), soft, softness);
    };
    if (cats_eye == 0 || size <= 0.7) return KernelGrid(kernel_at(Vec2::Zero()));
    const Vec2 middle = Vec2(width, height) / 2;
    return {width, height, [&](int x, int y) {
                return kernel_at(Vec2(x - middle.x(), middle.y() - y) * field_per_pixel);
            }};
}

}  // namespace rainshot
