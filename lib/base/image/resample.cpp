#include "base/image/resample.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <vector>

#include "base/image/axis.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/image/resample.cpp"
#include <hwy/foreach_target.h>
// The order matters: this must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, tile_size>;
constexpr int lanes = static_cast<int>(hn::MaxLanes(Floats()));

void mix_rows(const Plane& in, const Axis& down, int y, float* out) {
    const Floats d;
    for (int tap = 0; tap < down.taps; ++tap) {
        const float* row = in.row(down.sources[tap * down.step + y]);
        const auto weight = hn::Set(d, down.weights[tap * down.step + y]);
        for (int x = 0; x < in.width(); x += lanes) {
            const auto before = tap == 0 ? hn::Zero(d) : hn::LoadU(d, out + x);
            hn::StoreU(hn::MulAdd(hn::LoadU(d, row + x), weight, before), d, out + x);
        }
    }
}

/// `fetch(i)` gives the values that the axis's sources name from i on.
template <class Fetch>
HWY_INLINE void mix_columns(const Axis& across, Fetch fetch, float* out) {
    const Floats d;
    const int step = across.step;
    const int end = across.taps * step;
    const float* weights = across.weights.data();
    for (int x = 0; x < step; x += lanes) {
        auto sum = hn::Zero(d);
        for (int i = x; i < end; i += step)
            sum = hn::MulAdd(fetch(i), hn::LoadU(d, weights + i), sum);
        hn::StoreU(sum, d, out + x);
    }
}

/// Makes rows `first` to `end`, each through one row that stays in the cache.
void filter_rows(const Plane& in, const Axis& across, const Axis& down, int first, int end,
                 Plane& out) {
    const Floats d;
    const hn::RebindToSigned<Floats> ints;
    const int32_t* sources = across.sources.data();
    // A gather costs many shuffles, and is seldom needed: a vector's sources lie close together.
    std::vector<int> starts;
    int widest = 0;
    for (size_t i = 0; i < across.sources.size(); i += lanes) {
        const auto places = hn::LoadU(ints, sources + i);
        starts.push_back(hn::GetLane(hn::MinOfLanes(ints, places)));
        widest = std::max(widest, hn::GetLane(hn::MaxOfLanes(ints, places)) - starts.back());
    }
    Plane buffer(in.width() + 2 * lanes, 1);
    float* row = buffer.row(0);
    const auto gathered = [&](int i) HWY_ATTR {
        return hn::GatherIndex(d, row, hn::LoadU(ints, sources + i));
    };
    const auto shuffled = [row, sources, starts = starts.data()](int i) HWY_ATTR {
        const Floats floats;
        const hn::RebindToSigned<Floats> whole;
        const int start = starts[static_cast<unsigned>(i) / lanes];
        const auto places = hn::LoadU(whole, sources + i) - hn::Set(whole, start);
        const auto lane = hn::IndicesFromVec(floats, hn::And(places, hn::Set(whole, lanes - 1)));
        return hn::IfThenElse(hn::RebindMask(floats, places < hn::Set(whole, lanes)),
                              hn::TableLookupLanes(hn::LoadU(floats, row + start), lane),
                              hn::TableLookupLanes(hn::LoadU(floats, row + start + lanes), lane));
    };
    for (int y = first; y < end; ++y) {
        mix_rows(in, down, y, row);
        widest < 2 * lanes ? mix_columns(across, shuffled, out.row(y))
                           : mix_columns(across, gathered, out.row(y));
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(filter_rows);

namespace {

Plane filtered(const Plane& plane, const Axis& across, const Axis& down) {
    Plane result = Plane::unfilled(across.size, down.size);
    tbb::parallel_for(tbb::blocked_range<int>(0, down.size, 128), [&](const auto& range) {
        HWY_DYNAMIC_DISPATCH(filter_rows)(plane, across, down, range.begin(), range.end(), result);
    });
    return result;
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

template <class Pixels>
Pixels reframed(const Pixels& pixels, double ratio, int width, int height) {
    return filtered(pixels, area_axis(pixels.width(), width, ratio),
                    area_axis(pixels.height(), height, ratio));
}

template Plane reduced(const Plane&, int, int);
template Image reduced(const Image&, int, int);
template Plane reframed(const Plane&, double, int, int);
template Image reframed(const Image&, double, int, int);
template Plane magnified(const Plane&, double, int, int);
template Image magnified(const Image&, double, int, int);

}  // namespace rainshot
#endif
