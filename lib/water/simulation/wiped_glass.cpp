#include "water/simulation/wiped_glass.h"

#include <algorithm>

namespace rainshot {

WipeAges::WipeAges(const Wiper& wiper, double time, double longest)
    : per_angle_((ages_.size() - 1) / std::max(wiper.sweep(), 1e-6)) {
    for (size_t i = 0; i < ages_.size(); ++i) {
        const double crossed = wiper.last_crossing(static_cast<double>(i) / per_angle_, time);
        ages_[i] = static_cast<float>(std::min(time - crossed, longest));
    }
}

float WipeAges::least() const {
    return std::ranges::min(ages_);
}

WipedGlass::WipedGlass(std::span<const Wiper> wipers, double time, double recovery_time)
    : recovery_time_(static_cast<float>(recovery_time)) {
    for (const Wiper& wiper : wipers) {
        const WipeAges ages(wiper, time, recovery_time);
        if (ages.least() >= recovery_time_) continue;
        const Vec2 pivot = wiper.point_at(0, 0);
        const double half_sweep = wiper.sweep() / 2;
        const auto direction = [&](double angle) -> Vec2f {
            return (wiper.point_at(1, angle) - pivot).cast<float>();
        };
        sectors_.push_back({pivot.cast<float>(), direction(half_sweep),
                            direction(half_sweep + pi / 2), static_cast<float>(wiper.heel()),
                            static_cast<float>(wiper.tip()), static_cast<float>(half_sweep), ages});
    }
}

}  // namespace rainshot
