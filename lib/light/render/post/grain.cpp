#include "light/render/post/grain.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "base/core/random.h"
#include "base/image/convolve.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/render/post/grain.cpp"
#include <hwy/foreach_target.h>
// The order matters: this must follow foreach_target.h.
#include "base/simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// A row of a pattern, and the place in it of the picture's left edge.
struct PatternRow {
    const float* values;
    int period;
    int start;
};

void add_grain(const Grain& grain, const Image& picture, float strength,
               const Grain::Offsets& offsets, int y, Image& result) {
    const Wide d;
    const int width = picture.width();
    const V shot = splat<V>(Grain::shot_noise * square(strength));
    const V read = splat<V>(Grain::read_noise * square(strength));
    for (int c = 0; c < 3; ++c) {
        const auto row_of = [&](int i) {
            const Plane& pattern = grain.patterns[i][c];
            return PatternRow{pattern.row((y + offsets[i][1]) % pattern.height()), pattern.height(),
                              offsets[i][0]};
        };
        std::array rows{row_of(0), row_of(1)};
        const auto next = [&](PatternRow& row) HWY_ATTR RAINSHOT_INLINE {
            const V values = hn::LoadU(d, row.values + row.start);
            row.start += lanes - (row.start + lanes >= row.period ? row.period : 0);
            return values;
        };
        const float* in = picture[c].row(y);
        float* out = result[c].row(y);
        for (int x = 0; x < width; x += lanes) {
            const V light = hn::Load(d, in + x);
            const V deviation = hn::Sqrt(hn::MulAdd(at_least(light, 0), shot, read));
            hn::Store(hn::MulAdd(next(rows[0]) + next(rows[1]), deviation, light), d, out + x);
        }
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(add_grain);

namespace {

/// Demosaicing shares each sample among its neighbours, and its colour more widely than its
/// luminance. These are standard deviations, in pixels of a 1080p frame.
constexpr double luminance_size = 0.6;
constexpr double colour_size = 1.2;
constexpr double colour_share = 0.1;  ///< Of each channel's variance.

/// The share of white noise's variance that a small Gaussian blur leaves.
double variance_left(double sigma) {
    double weights = 0;
    double squares = 0;
    for (int x = -8; x <= 8; ++x) {
        const double weight = std::exp(-square(x / sigma) / 2);
        weights += weight;
        squares += square(weight);
    }
    return square(squares / square(weights));
}

/// Blurred white noise that repeats after `period` pixels, with a variance of 1 at 1080p. Its
/// spectrum over the frame is the same at any `scale`, so a smaller frame looks like a reduced one.
Plane blurred_noise(uint64_t key, int period, double size, double scale) {
    const Kernel kernel = Kernel::gaussian(size * scale);
    const int margin = kernel.half_width;
    Plane white = Plane::unfilled(period + tile_size + 2 * margin, period + 2 * margin);
    // Uniform numbers have a variance of 1/12.
    const double amplitude = std::sqrt(12 / variance_left(size)) * scale;
    for (int y = 0; y < white.height(); ++y) {
        const uint64_t row = mix(key, y % period);
        for (int x = 0; x < white.width(); ++x)
            white.at(x, y) = static_cast<float>(amplitude * (to_unit(mix(row, x % period)) - 0.5));
    }
    Plane blurred;
    convolve({&white, 1}, KernelGrid(kernel), {&blurred, 1}, 1e-3, margin);
    return blurred;
}

Image pattern_of(int period, double scale) {
    const Plane luminance = blurred_noise(hash_of(period), period, luminance_size, scale);
    // Each of the two patterns has half of the variance.
    const auto shared = static_cast<float>(std::sqrt((1 - colour_share) / 2));
    const auto own = static_cast<float>(std::sqrt(colour_share / 2));
    Image pattern;
    for (int c = 0; c < 3; ++c) {
        pattern[c] = blurred_noise(hash_of(period, c), period, colour_size, scale);
        for (int y = 0; y < period; ++y) {
            for (int x = 0; x < pattern[c].width(); ++x)
                pattern[c].at(x, y) = own * pattern[c].at(x, y) + shared * luminance.at(x, y);
        }
    }
    return pattern;
}

}  // namespace

Grain Grain::Inputs::make() const {
    const auto period = [&](int at_1080p) {
        return static_cast<int>(at_1080p * std::clamp(scale, 0.25, 2.0));
    };
    return {{pattern_of(period(277), scale), pattern_of(period(359), scale)}};
}

Grain::Offsets Grain::offsets_for(uint64_t key) const {
    Random random(key);
    Offsets offsets{};
    for (size_t i = 0; i < offsets.size(); ++i) {
        for (int& offset : offsets[i])
            offset = static_cast<int>(random.bits() % patterns[i].height());
    }
    return offsets;
}

void Grain::apply(const Image& picture, double strength, uint64_t key, Image& result) const {
    const Offsets offsets = offsets_for(key);
    tbb::parallel_for(0, picture.height(), [&](int y) {
        HWY_DYNAMIC_DISPATCH(add_grain)
        (*this, picture, static_cast<float>(strength), offsets, y, result);
    });
}

}  // namespace rainshot
#endif
