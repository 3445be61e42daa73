#include "water/simulation/wiped_glass.h"

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"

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
    : recovery_time_(recovery_time) {
    for (const Wiper& wiper : wipers) {
        const WipeAges ages(wiper, time, recovery_time);
        if (ages.least() < static_cast<float>(recovery_time)) sectors_.push_back({wiper, ages});
    }
}

float WipedGlass::clear_at(const Vec2& point) const {
    double clear = 0;
    for (const auto& [wiper, ages] : sectors_) {
        const auto [radius, angle] = wiper.polar_of(point);
        const double inside = std::min({radius - wiper.heel(), wiper.tip() - radius, radius * angle,
                                        radius * (wiper.sweep() - angle)});
        if (inside <= -Wiper::half_width) continue;
        const double age = ages.at(std::clamp(angle, 0.0, wiper.sweep()));
        clear = std::max(clear, smoothstep(-Wiper::half_width, Wiper::half_width, inside) *
                                    (1 - smoothstep(0, recovery_time_, age)));
    }
    return static_cast<float>(clear);
}

}  // namespace rainshot
