#include "light/render/post/lens_filter.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/core/noise.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/render/post/lens_filter.cpp"
#include <hwy/foreach_target.h>
// The order matters: this must follow foreach_target.h.
#include "base/simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {
namespace {

/// Rows whose sums hide each other's latency.
constexpr int together = 4;
using Rows = std::array<const float*, together>;

/// Filters a tile's width of `rows`, which point to the first tap, into rows of `out`.
HWY_INLINE void spread_across(const Rows& rows, const Plane& weights, int left, float* out,
                              ptrdiff_t stride) {
    const Wide d;
    for (int x = 0; x < tile_size; x += lanes) {
        V a = hn::Zero(d);
        V b = a;
        V c = a;
        V e = a;
        for (int tap = 0; tap < weights.height(); ++tap) {
            const V weight = hn::Load(d, weights.row(tap) + left + x);
            a = hn::MulAdd(hn::LoadU(d, rows[0] + x + tap), weight, a);
            b = hn::MulAdd(hn::LoadU(d, rows[1] + x + tap), weight, b);
            c = hn::MulAdd(hn::LoadU(d, rows[2] + x + tap), weight, c);
            e = hn::MulAdd(hn::LoadU(d, rows[3] + x + tap), weight, e);
        }
        hn::Store(a, d, out + x);
        hn::Store(b, d, out + stride + x);
        hn::Store(c, d, out + 2 * stride + x);
        hn::Store(e, d, out + 3 * stride + x);
    }
}

/// Fills `strip` with the tiles in `columns`, side by side, from row `top` on. Beyond its edges the
/// picture is continued.
void filter_across(const Plane& picture, const LensFilter::Spread& spread, int top,
                   std::span<const int> columns, Plane& strip) {
    const int span = tile_size + 2 * spread.reach;
    std::vector<float> edge;
    for (int line = 0; line < strip.height(); line += together) {
        Rows whole{};
        for (int k = 0; k < together; ++k)
            whole[k] = picture.row(std::clamp(top + line + k, 0, picture.height() - 1));
        for (size_t i = 0; i < columns.size(); ++i) {
            const int left = columns[i] * tile_size;
            const int first = left - spread.reach;
            Rows rows{};
            if (first >= 0 && first + span <= picture.width()) {
                for (int k = 0; k < together; ++k) rows[k] = whole[k] + first;
            } else {
                edge.resize(static_cast<size_t>(together) * span);
                for (ptrdiff_t k = 0; k < together; ++k) {
                    for (int x = 0; x < span; ++x) {
                        edge[k * span + x] =
                            whole[k][std::clamp(first + x, 0, picture.width() - 1)];
                    }
                    rows[k] = &edge[k * span];
                }
            }
            spread_across(rows, spread.weights, left, strip.row(line) + i * tile_size,
                          strip.stride());
        }
    }
}

}  // namespace

void filter_tiles(const LensFilter& filter, const Image& picture, const Veil* veil, int row,
                  std::span<const int> columns, Image& result) {
    const Wide d;
    const int top = row * tile_size;
    const float* column_gains = filter.across.gain.row(0);
    for (int c = 0; c < 3; ++c) {
        const auto& [reach, weights] = filter.down.channels[c];
        Plane strip =
            Plane::unfilled(static_cast<int>(columns.size()) * tile_size, tile_size + 2 * reach);
        filter_across(picture[c], filter.across.channels[c], top - reach, columns, strip);

        const int taps = weights.height();
        const ptrdiff_t stride = strip.stride();
        const ptrdiff_t tap_stride = weights.stride();
        for (int y = top; y < std::min(top + tile_size, picture.height()); ++y) {
            const float* row_weights = weights.row(0) + y;
            const float* above = strip.row(y - top);
            const V kept = splat<V>(filter.down.gain.at(y, 0) * (1 - filter.glare));
            std::array<const float*, 3> veil_rows{};
            std::array<float, 3> veil_weights{};
            const int veil_taps = veil != nullptr ? veil->down.taps : 0;
            for (int tap = 0; tap < veil_taps; ++tap) {
                const int i = tap * veil->down.step + y;
                veil_rows[tap] = veil->rows[c].row(veil->down.sources[i]);
                veil_weights[tap] =
                    veil->down.weights[i] * filter.down.gain.at(y, 0) * filter.glare;
            }
            float* out = result[c].row(y);
            for (size_t i = 0; i < columns.size() * tile_size; i += lanes) {
                const int x = columns[i / tile_size] * tile_size + static_cast<int>(i % tile_size);
                V sum = hn::Zero(d);
                for (int tap = 0; tap < taps; ++tap) {
                    sum = hn::MulAdd(hn::Load(d, above + tap * stride + i),
                                     splat<V>(row_weights[tap * tap_stride]), sum);
                }
                sum = sum * kept;
                for (int tap = 0; tap < veil_taps; ++tap) {
                    sum = hn::MulAdd(hn::Load(d, veil_rows[tap] + x), splat<V>(veil_weights[tap]),
                                     sum);
                }
                hn::Store(sum * hn::Load(d, column_gains + x), d, out + x);
            }
        }
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(filter_tiles);

namespace {

/// How much softer the picture is at an edge, in the direction away from the middle.
constexpr double edge_softening = 0.4;

/// A bell with a standard deviation of `sigma`: a cubic B-spline, which gives way to linear
/// interpolation where it is too narrow for the pixels.
double bell(double x, double sigma) {
    const double width = std::numbers::sqrt3 * sigma;
    const double t = std::abs(x) / std::max(width, 1.0);
    const double spline =
        t < 1 ? 2.0 / 3 - square(t) * (1 - t / 2) : std::pow(std::max(2 - t, 0.0), 3) / 6;
    return blend(std::max(1 - t, 0.0), spline, std::min(square(width), 1.0));
}

/// Along a side of `size` pixels, for a channel whose picture is larger by `magnification`.
LensFilter::Spread spread_of(int size, double sigma, double magnification) {
    const double half = size / 2.0;
    const double radius =
        sigma == 0 ? 1 : 2 * std::max(std::numbers::sqrt3 * sigma * (1 + edge_softening), 1.0);
    const int reach = static_cast<int>(std::ceil(radius + std::abs(magnification) * half)) - 1;
    LensFilter::Spread spread{reach, Plane(size, 2 * reach + 1)};
    std::vector<double> weights(2 * reach + 1);
    for (int x = 0; x < size; ++x) {
        const double place = x + 0.5 - half;
        const double local = sigma * (1 + edge_softening * square(place / half));
        double total = 0;
        for (int tap = 0; tap <= 2 * reach; ++tap)
            total += weights[tap] = bell(tap - reach + magnification * place, local);
        for (int tap = 0; tap <= 2 * reach; ++tap)
            spread.weights.at(x, tap) = static_cast<float>(weights[tap] / total);
    }
    return spread;
}

}  // namespace

LensFilter LensFilter::Inputs::make() const {
    const double scale = scale_from_1080p(width, height);
    const double corner = std::hypot(width, height) / 2;
    const auto side_of = [&](int size) {
        Side side{.channels = {}, .gain = Plane(size, 1)};
        for (int c = 0; c < 3; ++c) {
            side.channels[c] = spread_of(size, flaws.softness * scale,
                                         (1 - c) * flaws.fringes * scale / 2 / corner);
        }
        for (int x = 0; x < size; ++x) {
            side.gain.at(x, 0) = static_cast<float>(
                std::exp2(-flaws.vignette * square((x + 0.5 - size / 2.0) / corner)));
        }
        return side;
    };
    return {side_of(width), side_of(height), static_cast<float>(flaws.glare)};
}

int LensFilter::reach() const {
    return std::max(across.channels[0].reach, down.channels[0].reach);
}

void LensFilter::apply(const Image& picture, const Veil* veil, int row,
                       std::span<const int> columns, Image& result) const {
    for (size_t i = 0; i < columns.size(); i += most_filtered) {
        HWY_DYNAMIC_DISPATCH(filter_tiles)
        (*this, picture, veil, row, columns.subspan(i, std::min(most_filtered, columns.size() - i)),
         result);
    }
}

}  // namespace rainshot
#endif
