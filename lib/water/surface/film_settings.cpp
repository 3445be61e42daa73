#include "water/surface/film_settings.h"

#include "base/params/schema.h"

namespace rainshot {

void describe(Schema& schema, FilmSettings& film) {
    constexpr double millilitre = 1e-6;
    schema.number("feed_ml_per_s_per_m", film.feed, {0, 500, millilitre},
                  "Water from a gutter or a hose above, besides the rain. On the default glass, "
                  "20 runs in tongues and 90 covers it.");
    schema.number("sheeting", film.sheeting, {0, 100},
                  "Scales how readily that water and the rain spread into a film. At 0 there is "
                  "never one.");
    schema.number("ripples", film.ripples, {0, 2},
                  "Scales the film's travelling waves, and the rings that raindrops make on it.");
}

}  // namespace rainshot
