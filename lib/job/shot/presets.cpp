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
        case Preset::storm:
            return R"(rain: {rate_mm_per_hour: 30, runners: 0.7, pre_roll_s: 8}
wind: {toward_m_s: 6, across_m_s: 5, gusts: 0.8}
pane: {advancing_angle_deg: 52, receding_angle_deg: 25, glass_above_mm: 400, dirt: 0.7, friction: 120}
drops: {stream_width: 0.3, stream_life_s: 2}
film: {feed_ml_per_s_per_m: 4, sheeting: 2.4}
weather: {streaks: 5, haze: 0.3, overcast: 1, lightning_per_minute: 10}
camera: {f_stop: 32, distance_mm: 380, focus_mm: 480}
)";
        case Preset::windscreen:
            return R"(rain: {rate_mm_per_hour: 16, catch_ratio: 1, splash: 0.2, runners: 0.2, pre_roll_s: 4}
wind: {toward_m_s: 1, across_m_s: 0.5}
pane: {size_mm: [1300, 900], tilt_deg: 34, thickness_mm: 5, advancing_angle_deg: 55, receding_angle_deg: 30}
drops: {large_per_cm2: 1, stream_life_s: 0.8}
vehicle: {speed_km_h: 60, wiper_cycles_per_minute: 48, wiper_interval_s: 1.25}
wipers:
  - {pivot_mm: [-330, -420], length_mm: 640, blade_mm: 540, park_deg: 4, sweep_deg: 92}
  - {pivot_mm: [190, -430], length_mm: 560, blade_mm: 460, park_deg: 2, sweep_deg: 108}
weather: {streaks: 1, haze: 0.4, distance_m: 300, overcast: 1}
background: {level: true}
camera: {focal_length_mm: 30, f_stop: 20, distance_mm: 230, pitch_deg: -52, focus_mm: 700}
)";
        case Preset::lens:
            return R"(rain: {rate_mm_per_hour: 2, spray: 0, runners: 0, pre_roll_s: 0}
drops: {large_per_cm2: 3.5, irregularity: 0, large_radius_mm: 0.8, micro_per_cm2: 3, micro_radius_mm: 0.25}
camera: {focal_length_mm: 28, f_stop: 14, distance_mm: 110, focus_mm: inf}
render: {shutter_deg: 0}
)";
    }
    return "";  // The defaults are steady rain.
}

}  // namespace rainshot
