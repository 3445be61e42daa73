#include "io/input/timeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/core/error.h"
#include "base/core/frame_list.h"

namespace rainshot {
namespace {

/// Whether each picture is within `tolerance` seconds of a frame of its own, and nearest to it.
bool keeps_to(const std::vector<double>& seconds, FrameRate rate, double tolerance) {
    const double furthest = std::min(tolerance, 0.4 / rate.per_second());
    int frame = 0;
    return std::ranges::all_of(
        seconds, [&](double time) { return std::abs(time - rate.time_of(++frame)) < furthest; });
}

/// A rate that every picture keeps to: a declared one, or else a whole number or its NTSC twin.
std::optional<FrameRate> constant_rate(const std::vector<double>& seconds, double tick,
                                       std::vector<FrameRate> candidates) {
    for (const FrameRate rate : candidates) {
        if (keeps_to(seconds, rate, tick * 1e-6)) return rate;
    }
    const double mean = static_cast<double>(seconds.size() - 1) / seconds.back();
    if (mean >= 1 && mean <= 1000) {
        const int whole = static_cast<int>(std::lround(mean));
        const FrameRate ntsc{whole * 1000, 1001};
        if (whole % 6 == 0 && mean < std::midpoint<double>(whole, ntsc.per_second()))
            candidates.push_back(ntsc);
        candidates.push_back({whole, 1});
    }
    // First allow for the rounding of timestamps, and then for pulldown and jitter.
    for (const double tolerance : {tick, seconds.back()}) {
        for (const FrameRate rate : candidates) {
            if (keeps_to(seconds, rate, tolerance)) return rate;
        }
    }
    return std::nullopt;
}

/// The rate of the median gap, or a declared one that is close to it.
FrameRate usual_rate(const std::vector<double>& seconds, double tick,
                     const std::vector<FrameRate>& declared) {
    std::vector<double> gaps(seconds.size());
    std::adjacent_difference(seconds.begin(), seconds.end(), gaps.begin());
    std::erase(gaps, 0.0);
    if (gaps.empty()) return {};
    const auto middle = gaps.begin() + (std::ssize(gaps) - 1) / 2;
    std::ranges::nth_element(gaps, middle);
    for (const FrameRate rate : declared) {
        if (std::abs(1 / rate.per_second() - *middle) < std::max(0.9 * tick, 0.03 * *middle))
            return rate;
    }
    return FrameRate::parse(fmt::format("{:.2f}", 1 / *middle));
}

}  // namespace

Timeline::Timeline(const std::vector<int64_t>& times, int64_t last_duration, double tick,
                   const std::vector<FrameRate>& declared) {
    for (const int64_t time : times)
        seconds_.push_back(static_cast<double>(time - times.front()) * tick);
    const std::optional<FrameRate> constant = constant_rate(seconds_, tick, declared);
    rate_ = constant ? *constant : usual_rate(seconds_, tick, declared);
    if (constant)
        std::ranges::generate(seconds_, [&, n = 0]() mutable { return rate_.time_of(++n); });

    const double frames_held = static_cast<double>(last_duration) * tick * rate_.per_second();
    end_ = seconds_.back() + std::max(std::round(frames_held), 1.0) / rate_.per_second();
}

Clip Timeline::clip(std::array<int, 2> size, int first_frame, std::optional<FrameRate> rate) const {
    const FrameRate numbered = rate.value_or(rate_);
    const double length = std::ceil((end_ - jitter_tolerance()) * numbered.per_second());
    if (length > max_frame_count || first_frame + length - 1 > max_frame_number) {
        throw Error(fmt::format("{:.0f} frames from frame {} are more than can be numbered", length,
                                first_frame));
    }
    return {.size = size,
            .rate = numbered,
            .first = first_frame,
            .last = first_frame + static_cast<int>(length) - 1,
            .movie = true};
}

int Timeline::index_at(int offset, FrameRate rate) const {
    const double time = rate.time_of(offset + 1) + jitter_tolerance();
    return static_cast<int>(std::ranges::upper_bound(seconds_, time) - seconds_.begin()) - 1;
}

int Timeline::offset_of(int index) const {
    return static_cast<int>(std::ceil((seconds_[index] - jitter_tolerance()) * rate_.per_second()));
}

}  // namespace rainshot
