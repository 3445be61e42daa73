#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

// In a loop, time is taken modulo the period, so it lies on a circle.
#include "base/core/units.h"

namespace rainshot {

/// Frames fall exactly on events, so times are compared with some slack.
inline constexpr double time_slack = 1e-6;

/// How far `time` is past the latest repeat of `since`.
inline double lap_time(double time, double since, double period) {
    return time - since - period * std::floor((time - since + time_slack) / period);
}

/// An interval of time that repeats every period, and may wrap past the period's end.
struct CyclicInterval {
    double start;
    double length;

    bool holds(double time, double period) const {
        return lap_time(time, start, period) < length - time_slack;
    }
    bool meets(const CyclicInterval& other, double period) const {
        return holds(other.start, period) || other.holds(start, period);
    }
};

/// The period is cut into equal buckets, so that finding what is near a time costs no more in a
/// long loop than in a short one.
template <class Bucket>
class TimeBuckets {
public:
    TimeBuckets(double period, double longest, const Bucket& empty = {})
        : buckets_(static_cast<size_t>(std::ceil(period / longest)), empty),
          length_(period / static_cast<double>(buckets_.size())) {}

    int64_t count() const { return std::ssize(buckets_); }
    /// Returns the duration of one bucket.
    double length() const { return length_; }

    /// Returns the bucket that holds `time`, or the one that comes `later` buckets after it.
    Bucket& at(double time, int64_t later = 0) {
        return buckets_[wrapped(index_of(time) + later, count())];
    }

    /// Visits once each bucket that `interval` covers or all but touches.
    template <class Visit>
    void each(const CyclicInterval& interval, Visit visit) {
        const double from = interval.start - 10 * time_slack;
        const int64_t last =
            index_of(interval.start + interval.length + 10 * time_slack) - index_of(from);
        for (int64_t i = 0; i <= std::min(last, count() - 1); ++i) visit(at(from, i));
    }

private:
    int64_t index_of(double time) const { return static_cast<int64_t>(std::floor(time / length_)); }

    std::vector<Bucket> buckets_;
    double length_;
};

}  // namespace rainshot
