#include "job/shot/presets.h"

namespace rainshot {

std::string_view keys_of(Preset preset) {
    switch (preset) {
        case Preset::drizzle:
            return R"(rain: {rate_mm_per_hour: 1, spray: 2, pre_roll_s: 90}
wind: {toward_m_s: 3, across_m_s: 0.8}
drops: {micro_per_cm2: 12, stream_life_s: 1.2}
)";
        case Preset::steady:
            break;
        case Preset::downpour:
            return R"(rain: {rate_mm_per_hour: 25, pre_roll_s: 15}
wind: {toward_m_s: 5, across_m_s: 3, gusts: 0.5}
pane: {glass_above_mm: 400, friction: 120}
drops: {stream_width: 0.26, stream_life_s: 2.5}
)";
        case Preset::fogged:
            return R"(rain: {rate_mm_per_hour: 2, spray: 2, humidity_percent: 100, pre_roll_s: 60}
pane: {glass_above_mm: 800}
fog: {amount: 0.9}
)";
        case Preset::train:
            return R"(rain: {rate_mm_per_hour: 6, pre_roll_s: 20}
wind: {toward_m_s: 3, across_m_s: -14, gusts: 0.2}
pane: {glass_above_mm: 1400, dirt: 0.35}
drops: {stream_width: 0.3, stream_life_s: 1.5}
)";
        case Preset::skylight:
            return R"(rain: {rate_mm_per_hour: 4, catch_ratio: 1, spray: 0.5, pre_roll_s: 150}
wind: {toward_m_s: 0, across_m_s: 0.5}
pane: {tilt_deg: 12, glass_above_mm: 50}
drops: {large_per_cm2: 1.5, large_radius_mm: 1.6}
)";
        case Preset::wet:
            return R"(rain: {rate_mm_per_hour: 12, runners: 4, pre_roll_s: 20}
pane: {advancing_angle_deg: 48, receding_angle_deg: 22, glass_above_mm: 400, dirt: 0.7}
drops: {stream_width: 0.3, stream_life_s: 6}
film: {feed_ml_per_s_per_m: 5, sheeting: 2.4}
)";
    }
    return "";  // The defaults are steady rain.
}

}  // namespace rainshot
