#include "light/environment/weather_settings.h"

#include "base/params/schema.h"

namespace rainshot {

void describe(Schema& schema, WeatherSettings& weather) {
    schema.number("streaks", weather.streaks, {0, 20},
                  "Shows the rain as it falls. At 1 it is as faint as real rain, and more makes it "
                  "plainer. A blurred view loses it.");
    schema.number("haze", weather.haze, {0, 20},
                  "At 1, the rain hides what is far away as real rain of that rate does.");
    schema.number("distance_m", weather.distance, {1, 1e5},
                  "How far away the furthest things in the view are, for the haze.");
    schema.path(
        "depth", weather.depth,
        "A picture of the view's distances: metres if it is HDR, and otherwise from black at "
        "the window to white at `distance_m`. Omitted: the view is nearer towards its bottom.");
    schema.number("overcast", weather.overcast, {0, 1},
                  "At 1, a sunny view has a grey sky, flat light and dull colours.");
    schema.frames("lightning_frames", weather.lightning_frames,
                  "Lightning strikes on each of these.");
    schema.number("lightning_per_minute", weather.lightning_rate, {0, 60, 1.0 / 60},
                  "It also strikes at random, this often.");
    schema.number("lightning_strength", weather.lightning_strength, {0, 10}, "Scales its light.");
}

}  // namespace rainshot
