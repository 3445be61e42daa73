#include "light/render/settings.h"

#include "base/params/schema.h"

namespace rainshot {

void describe(Schema& schema, RenderSettings& render) {
    schema.integer(
        "samples", render.samples, {1, 65536},
        "Rays for each pixel of water; `draft` and `final` take at most 256. "
        "Omitted: 4 for `draft`, 16 for `final` and 256 for `reference`, or 1024 out of focus.");
    schema.number(
        "shutter_deg", render.shutter_angle, {0, 360, unit::deg},
        "The share of each frame for which the shutter is open. 0 turns motion blur off.");
    schema.number(
        "dispersion", render.dispersion, {0, 20},
        "Colour fringes in the water: 1 is real water's. Any at all triples the tracing.");
}

void describe(Schema& schema, GlazingSettings& glazing) {
    schema.number("thickness_mm", glazing.thickness, {0, 100, unit::mm}, "0 is no glass.");
    schema.numbers("tint", glazing.tint, {0, 1},
                   "The share of red, green and blue that the glass does not absorb.");
}

}  // namespace rainshot
