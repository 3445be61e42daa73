#include "light/optics/aperture.h"

#include <algorithm>
#include <cmath>
#include <complex>

#include "base/core/noise.h"
#include "base/core/units.h"

namespace rainshot {

namespace {

/// A disc of few pixels has no room for a rim.
Aperture at_radius(Aperture aperture, double radius) {
    aperture.rim *= smoothstep(2.5, 5, std::abs(radius));
    return aperture;
}

}  // namespace

std::span<const Opening::Shade> Opening::shades() {
    static constexpr std::array<Shade, 6> all{{{0.01, -0.015, 0.9, 0.27},
                                               {-0.02, -0.03, 0.77, 0.17},
                                               {0.33, 0.24, 0.13, 0.1},
                                               {-0.41, 0.1, 0.08, 0.16},
                                               {-0.08, -0.44, 0.1, 0.12},
                                               {0.06, -0.05, 0.06, 0.14}}};
    return all;
}

Opening::Opening(const Aperture& aperture, const Vec2& field)
    : squeeze_(aperture.squeeze),
      shift_(0.7 * aperture.cats_eye * field.norm() / std::max(1.0, field.squaredNorm()) * field),
      blades_(aperture.blades),
      rim_(aperture.rim) {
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

double Opening::brightness(const Vec2& point, double edge) const {
    double passed = 1;
    if (rim_ == 0) return passed;
    for (const auto& [x, y, scale, depth] : shades()) {
        const Vec2 own = (point - Vec2(x / squeeze_, y)) / scale;
        passed -= rim_ * depth * smoothstep(-edge, edge, -outside(own) * scale);
    }
    return passed;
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
    const Opening opening(at_radius(*this, radius), field);
    // The steps between slices show only in a shape of few pixels.
    const int slices = size < 16 * squeeze ? 6 : 3;
    std::vector<double> weights{1};
    if (opening.rim() > 0) {
        for (const Opening::Shade& shade : Opening::shades())
            weights.push_back(-opening.rim() * shade.depth);
    }
    Chord whole{};
    const auto chord_of = [&](size_t layer, double x) {
        if (layer == 0) return whole = opening.chord(x);
        const Opening::Shade& shade = Opening::shades()[layer - 1];
        const double own = (x - shade.x / squeeze) / shade.scale;
        if (std::abs(own) >= 1) return Chord{};
        const auto [low, high] = opening.chord(own);
        return Chord{std::max(whole.low, shade.y + shade.scale * low),
                     std::min(whole.high, shade.y + shade.scale * high)};
    };
    const Kernel shape = Kernel::of_shapes(size, slices, weights, [&](size_t layer, double x) {
        const auto [low, high] = chord_of(layer, radius > 0 ? x / size : -x / size);
        return radius > 0 ? Chord{-size * high, -size * low} : Chord{size * low, size * high};
    });
    return shaped == 1 ? shape : Kernel::blend(cross(), shape, shaped);
}

Kernel Aperture::soft_kernel(double radius, const Vec2& field) const {
    const double size = std::abs(radius);
    const double softness = smoothstep(1, 2, size) * (1 - smoothstep(9, 14, size));
    if (softness == 0) return kernel(radius, field);
    const Opening opening(at_radius(*this, radius), field);
    // An edge two pixels wide adds as much variance as the radius squared loses here.
    const double inner = std::copysign(std::sqrt(std::max(square(size) - 1, 0.25)), radius);
    const Kernel soft = Kernel::of(static_cast<int>(size) + 1, [&](int x, int y) {
        const Vec2 point = Vec2(x, -y) / inner;
        const double inside = smoothstep(-1, 1, -opening.outside(point) * std::abs(inner));
        return inside > 0 ? inside * opening.brightness(point, 1 / std::abs(inner)) : 0;
    });
    return softness == 1 ? soft : Kernel::blend(kernel(radius, field), soft, softness);
}

}  // namespace rainshot
