#include "light/environment/background_settings.h"

#include "base/core/units.h"
#include "base/params/schema.h"

namespace rainshot {

void describe(Schema& schema, BackgroundSettings& background) {
    static constexpr std::array<Schema::Name, 3> projections = {"auto", "equirect", "plate"};
    schema.choice("projection", background.projection, projections,
                  "A `plate` fills the frame. `auto` takes a 2:1 HDR still, or a picture that says "
                  "it is a panorama, as `equirect`, and any other as a plate.");
    schema.number("exposure_stops", background.exposure, {-20, 20}, "Brightens the world outside.");
    schema.number("pan_deg", background.pan, {-3600, 3600, unit::deg},
                  "Turns the view outside to the right.");
    schema.number("tilt_deg", background.tilt, {-90, 90, unit::deg}, "Turns it upwards.");
    schema.flag(
        "level", background.level,
        "Keeps a panorama's or a scene's horizon level under `pane.tilt_deg`. Otherwise its "
        "centre lies along the pane's normal.");
    schema.number("field_of_view_deg", background.field_of_view, {1, 170, unit::deg},
                  "A plate's own, from side to side. It then stays where the camera first pointed, "
                  "so that zooms and turns move over it. Omitted: it fills the frame.");
    schema.number(
        "highlight_stops", background.highlight_stops, {0, 12},
        "Brightens the small clipped lights of a picture that is not HDR by this much, "
        "even in focus; 0 is off. Omitted: lamps are recovered for drops and bokeh alone.");
    schema.path("surround", background.surround,
                "An equirect panorama round a plate, for what the drops see beyond its edges.");
    schema.flag("infer_surround", background.infer_surround,
                "Without a `surround`, drops see a sky, a ground and lamps that suit the plate. "
                "`false` only mirrors it.");
}

void describe(Schema& schema, RoomSettings& room) {
    schema.numbers("color", room.colour, {0, 1e4},
                   "Its linear radiance, which the pane and the rims of drops reflect.");
    schema.path(
        "image", room.image,
        "An equirect panorama, added to `color`. Its centre is what lies behind the camera.");
    schema.number("exposure_stops", room.exposure, {-20, 20}, "Brightens the panorama.");
    schema.number("pan_deg", room.pan, {-3600, 3600, unit::deg}, "Turns it.");
}

}  // namespace rainshot
