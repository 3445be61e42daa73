#include "image/resample.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "core/units.h"

namespace rainshot {
namespace {

/// For each output pixel along one axis, `taps` source pixels and their weights.
struct Axis {
    int size;
    int taps;
    std::vector<int> sources{};
    std::vector<float> weights{};

    void add(int source, int source_size, double weight) {
        sources.push_back(std::clamp(source, 0, source_size - 1));
        weights.push_back(static_cast<float>(weight));
    }
};

Axis area_axis(int from, int to) {
    const double ratio = static_cast<double>(from) / to;
    Axis axis{to, static_cast<int>(std::ceil(ratio)) + (from % to == 0 ? 0 : 1)};
    for (int i = 0; i < to; ++i) {
        const double start = i * ratio;
        for (int tap = 0; tap < axis.taps; ++tap) {
            const double source = std::floor(start) + tap;
            const double overlap = std::min(source + 1, start + ratio) - std::max(source, start);
            axis.add(static_cast<int>(source), from, std::max(overlap, 0.0) / ratio);
        }
    }
    return axis;
}

Axis spline_axis(int from, int to, double factor) {
    Axis axis{to, factor == 1 ? 1 : 3};
    for (int i = 0; i < to; ++i) {
        const double place = from / 2.0 + (i + 0.5 - to / 2.0) / factor;
        const int nearest = static_cast<int>(std::floor(place));
        const double t = place - nearest;
        if (axis.taps == 1) {
            axis.add(nearest, from, 1);
            continue;
        }
        axis.add(nearest - 1, from, square(1 - t) / 2);
        axis.add(nearest, from, 0.5 + t * (1 - t));
        axis.add(nearest + 1, from, square(t) / 2);
    }
    return axis;
}

template <class Work>
void each_row(int rows, Work work) {
    tbb::parallel_for(tbb::blocked_range<int>(0, rows, tile_size), [&](const auto& range) {
        for (int y = range.begin(); y < range.end(); ++y) work(y);
    });
}

Plane along_rows(const Plane& plane, const Axis& axis) {
    Plane result(axis.size, plane.height());
    each_row(plane.height(), [&](int y) {
        const float* in = plane.row(y);
        float* out = result.row(y);
        for (int x = 0, i = 0; x < axis.size; ++x) {
            float sum = 0;
            for (int tap = 0; tap < axis.taps; ++tap, ++i)
                sum += axis.weights[i] * in[axis.sources[i]];
            out[x] = sum;
        }
    });
    return result;
}

Plane down_columns(const Plane& plane, const Axis& axis) {
    Plane result(plane.width(), axis.size);
    each_row(axis.size, [&](int y) {
        float* out = result.row(y);
        for (int i = y * axis.taps; i < (y + 1) * axis.taps; ++i) {
            const float* in = plane.row(axis.sources[i]);
            const float weight = axis.weights[i];
            for (int x = 0; x < plane.width(); ++x) out[x] += weight * in[x];
        }
    });
    return result;
}

}  // namespace

// Each works along rows, which does not vectorise, at the size that has fewer of them.
Plane reduced(const Plane& plane, int width, int height) {
    return along_rows(down_columns(plane, area_axis(plane.height(), height)),
                      area_axis(plane.width(), width));
}

Plane magnified(const Plane& plane, double factor, int width, int height) {
    return down_columns(along_rows(plane, spline_axis(plane.width(), width, factor)),
                        spline_axis(plane.height(), height, factor));
}

Image reduced(const Image& image, int width, int height) {
    Image result;
    for (int c = 0; c < 3; ++c) result[c] = reduced(image[c], width, height);
    return result;
}

Image magnified(const Image& image, double factor, int width, int height) {
    Image result;
    for (int c = 0; c < 3; ++c) result[c] = magnified(image[c], factor, width, height);
    return result;
}

}  // namespace rainshot
