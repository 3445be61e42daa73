#include "light/render/post/effects.h"

#include <cmath>

#include "base/core/random.h"
#include "base/params/schema.h"

namespace rainshot {

void describe(Schema& schema, EffectSettings& effects) {
    schema.number("bloom", effects.bloom, {0, 1},
                  "The share of the light that the lens scatters into a glow.");
    schema.number("bloom_radius_percent", effects.bloom_radius, {0.1, 20, unit::percent},
                  "The size of that glow, as a share of the frame's width.");
    schema.number("softness_px", effects.softness, {0, 4},
                  "The blur of the lens and the sensor, as a standard deviation in pixels of a "
                  "1080p frame. It is 40% more in the corners. A good lens has 0.5 to 0.8.");
    schema.number("fringes_px", effects.fringes, {0, 8},
                  "How far red lies outside blue in the corners, in pixels of a 1080p frame. A "
                  "good lens has 0.5 to 1.5.");
    schema.number("glare", effects.glare, {0, 1},
                  "The share of the light that the lens spreads into a wide veil round the "
                  "background's bright parts. A good lens has 0.02 to 0.06.");
    schema.number("vignette_stops", effects.vignette, {0, 8},
                  "How much darker the corners are than the middle.");
    schema.number("grain", effects.grain, {0, 10},
                  "The strength of the sensor's noise. 1 is a good camera at dusk.");
}

Effects effects_at(const EffectSettings& settings, int frame, int seed) {
    return {.bloom = settings.bloom.at(frame),
            .bloom_radius = settings.bloom_radius.at(frame),
            .flaws = {settings.softness.at(frame), settings.fringes.at(frame),
                      settings.glare.at(frame), settings.vignette.at(frame)},
            .grain = settings.grain.at(frame),
            .grain_key = hash_of(seed, frame)};
}

double scale_from_1080p(int width, int height) {
    return std::hypot(width, height) / std::hypot(1920, 1080);
}

}  // namespace rainshot
