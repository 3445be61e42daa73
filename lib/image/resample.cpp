#include "image/resample.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "core/units.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/resample.cpp"
#include <hwy/foreach_target.h>
// The order matters: this must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Tap i of output x is at [i * step + x] in `sources` and `weights`.
void along_row(const float* in, const int32_t* sources, const float* weights, int taps, int step,
               float* out) {
    const hn::CappedTag<float, tile_size> d;
    const hn::RebindToSigned<decltype(d)> ints;
    for (int x = 0; x < step; x += static_cast<int>(hn::Lanes(d))) {
        auto sum = hn::Zero(d);
        for (int i = x; i < taps * step; i += step) {
            sum = hn::MulAdd(hn::GatherIndex(d, in, hn::LoadU(ints, sources + i)),
                             hn::LoadU(d, weights + i), sum);
        }
        hn::StoreU(sum, d, out + x);
    }
}

void mix_rows(const Plane& in, const int32_t* sources, const float* weights, int taps, int step,
              float* out) {
    const hn::CappedTag<float, tile_size> d;
    for (int x = 0; x < in.width(); x += static_cast<int>(hn::Lanes(d))) {
        auto sum = hn::Zero(d);
        for (int i = 0; i < taps * step; i += step) {
            sum = hn::MulAdd(hn::LoadU(d, in.row(sources[i]) + x), hn::Set(d, weights[i]), sum);
        }
        hn::StoreU(sum, d, out + x);
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(along_row);
HWY_EXPORT(mix_rows);

namespace {

/// For each output pixel along one axis, some source pixels and their weights.
struct Axis {
    int size;
    int taps;
    int step = tiles_over(size) * tile_size;
    std::vector<int32_t> sources = std::vector<int32_t>(static_cast<size_t>(taps) * step);
    std::vector<float> weights = std::vector<float>(sources.size());

    /// Beyond its ends the source is mirrored.
    void set(int output, int tap, double source, int source_size, double weight) {
        const int period = 2 * source_size;
        const int place = (static_cast<int>(source) % period + period) % period;
        sources[tap * step + output] = std::min(place, period - 1 - place);
        weights[tap * step + output] = static_cast<float>(weight);
    }
};

/// Output pixels are `ratio` source pixels apart, and the two share their middle. Each is the mean
/// over its own width, or over one source pixel's, which interpolates linearly.
Axis area_axis(int from, int to, double ratio) {
    const double width = std::max(ratio, 1.0);
    const auto start_of = [&](int i) {
        const double start = from / 2.0 + (i + 0.5 - to / 2.0) * ratio - width / 2;
        return std::abs(start - std::round(start)) < 1e-6 ? std::round(start) : start;
    };
    int taps = 1;
    for (int i = 0; i < to; ++i) {
        taps = std::max(taps, static_cast<int>(std::ceil(start_of(i) + width - 1e-6) -
                                               std::floor(start_of(i))));
    }
    Axis axis{to, taps};
    for (int i = 0; i < to; ++i) {
        const double start = start_of(i);
        for (int tap = 0; tap < taps; ++tap) {
            const double source = std::floor(start) + tap;
            const double overlap = std::min(source + 1, start + width) - std::max(source, start);
            axis.set(i, tap, source, from, std::max(overlap, 0.0) / width);
        }
    }
    return axis;
}

Axis spline_axis(int from, int to, double factor) {
    if (factor == 1) return area_axis(from, to, 1);
    Axis axis{to, 3};
    for (int i = 0; i < to; ++i) {
        const double place = from / 2.0 + (i + 0.5 - to / 2.0) / factor;
        const double nearest = std::floor(place);
        const double t = place - nearest;
        axis.set(i, 0, nearest - 1, from, square(1 - t) / 2);
        axis.set(i, 1, nearest, from, 0.5 + t * (1 - t));
        axis.set(i, 2, nearest + 1, from, square(t) / 2);
    }
    return axis;
}

template <class Work>
Plane by_rows(int width, int height, Work work) {
    Plane result = Plane::unfilled(width, height);
    tbb::parallel_for(tbb::blocked_range<int>(0, height, 2 * tile_size), [&](const auto& range) {
        for (int y = range.begin(); y < range.end(); ++y) work(y, result.row(y));
    });
    return result;
}

Plane along_rows(const Plane& plane, const Axis& axis) {
    return by_rows(axis.size, plane.height(), [&](int y, float* out) {
        HWY_DYNAMIC_DISPATCH(along_row)(plane.row(y), axis.sources.data(), axis.weights.data(),
                                        axis.taps, axis.step, out);
    });
}

Plane down_columns(const Plane& plane, const Axis& axis) {
    return by_rows(plane.width(), axis.size, [&](int y, float* out) {
        HWY_DYNAMIC_DISPATCH(mix_rows)(plane, &axis.sources[y], &axis.weights[y], axis.taps,
                                       axis.step, out);
    });
}

/// Rows need gathers, so they are done at the size that has fewer of them.
Plane filtered(const Plane& plane, const Axis& across, const Axis& down) {
    return down.size < plane.height() ? along_rows(down_columns(plane, down), across)
                                      : down_columns(along_rows(plane, across), down);
}

Image filtered(const Image& image, const Axis& across, const Axis& down) {
    Image result;
    for (int c = 0; c < 3; ++c) result[c] = filtered(image[c], across, down);
    return result;
}

}  // namespace

template <class Pixels>
Pixels reduced(const Pixels& pixels, int width, int height) {
    const auto axis = [](int from, int to) {
        return area_axis(from, to, static_cast<double>(from) / to);
    };
    return filtered(pixels, axis(pixels.width(), width), axis(pixels.height(), height));
}

template <class Pixels>
Pixels magnified(const Pixels& pixels, double factor, int width, int height) {
    return filtered(pixels, spline_axis(pixels.width(), width, factor),
                    spline_axis(pixels.height(), height, factor));
}

Image reframed(const Image& image, double ratio, int width, int height) {
    return filtered(image, area_axis(image.width(), width, ratio),
                    area_axis(image.height(), height, ratio));
}

template Plane reduced(const Plane&, int, int);
template Image reduced(const Image&, int, int);
template Plane magnified(const Plane&, double, int, int);
template Image magnified(const Image&, double, int, int);

}  // namespace rainshot
#endif
