#pragma once

#include <filesystem>

#include "base/core/curve.h"
#include "base/core/frame_list.h"

namespace rainshot {

class Schema;

/// What the weather does to the view.
struct WeatherSettings {
    Curve streaks = 0.0;
    Curve haze = 0.0;
    double distance = 400;
    std::filesystem::path depth;
    Curve overcast = 0.0;
    FrameList lightning_frames;
    Curve lightning_rate = 0.0;
    Curve lightning_strength = 1.0;
};

void describe(Schema& schema, WeatherSettings& weather);

}  // namespace rainshot
