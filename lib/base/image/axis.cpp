#include "base/image/axis.h"

#include <algorithm>
#include <cmath>

#include "base/core/units.h"

namespace rainshot {
namespace {

/// Beyond its ends the source is mirrored.
void set(Axis& axis, int output, int tap, double source, int source_size, double weight) {
    const int period = 2 * source_size;
    const int place = wrapped(static_cast<int>(source), period);
    // The padding looks at the last place, to keep its vector's sources together.
    const int copies = output + 1 == axis.size ? axis.step - output : 1;
    std::fill_n(&axis.sources[tap * axis.step + output], copies,
                std::min(place, period - 1 - place));
    axis.weights[tap * axis.step + output] = static_cast<float>(weight);
}

}  // namespace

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
            set(axis, i, tap, source, from, std::max(overlap, 0.0) / width);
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
        set(axis, i, 0, nearest - 1, from, square(1 - t) / 2);
        set(axis, i, 1, nearest, from, 0.5 + t * (1 - t));
        set(axis, i, 2, nearest + 1, from, square(t) / 2);
    }
    return axis;
}

}  // namespace rainshot
