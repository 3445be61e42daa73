#include "water/simulation/settings.h"

#include "base/core/noise.h"
#include "base/params/schema.h"

namespace rainshot {
namespace {

constexpr Range on_pane = {-5000, 5000, unit::mm};
constexpr Range frame_number = {0, 1e7};
constexpr double per_cm2 = 1e4;
constexpr Range cycles_per_minute = {0, 200, 1.0 / 60};
constexpr Range wiper_interval = {0, 600};

}  // namespace

double PaneSettings::wetting() const {
    return 1 - smoothstep(10.0_deg, 36.0_deg, receding_angle);
}

double PaneSettings::beading() const {
    return smoothstep(40.0_deg, 65.0_deg, receding_angle);
}

double WaterSettings::roughness() const {
    if (drops.frozen) return 0;
    return drops.irregularity * (0.5 + pane.dirt) * blend(0.9, 1.5, pane.wetting()) *
           blend(1, 0.35, pane.beading());
}

void describe(Schema& schema, RainSettings& rain) {
    schema.number("rate_mm_per_hour", rain.rate, {0, 300, unit::mm_per_hour},
                  "Rainfall on level ground: 1 is drizzle, 5 steady rain, 30 a downpour. "
                  "At 0 on `start_frame`, the pane starts dry.");
    schema.number("catch_ratio", rain.catch_ratio, {0, 1},
                  "The share of the rain heading for the pane that hits it.");
    schema.number("splash", rain.splash, {0, 3}, "Scales the number of specks an impact throws.");
    schema.number("spray", rain.spray, {0, 20},
                  "Scales the fine spray that settles between the raindrops.");
    schema.number("runners", rain.runners, {0, 10},
                  "Scales the number of long runs. At 0, heavy drops only slip a little way.");
    schema.number("humidity_percent", rain.humidity, {0, 100, unit::percent},
                  "Of the air outside. Drops dry faster when it is low, and never at 100.");
    schema.number("pre_roll_s", rain.pre_roll, {0, 3600},
                  "How long it has rained before `start_frame`, in that frame's weather.");
    schema.integer("start_frame", rain.start_frame, {0, max_frame_number},
                   "The frame at which the pre-roll ends. Omitted: 1, or shortly before a plate "
                   "that is numbered from timecode.");
    schema.path("matte", rain.matte,
                "A matte over the frame that scales how much water lands. Water keeps off "
                "its black parts altogether: runners go round them, and enter below them. For a "
                "window in a room, see `window`.");
}

void describe(Schema& schema, WindSettings& wind) {
    schema.number("toward_m_s", wind.toward, {0, 60},
                  "Wind into the pane. Without it no rain reaches upright glass.");
    schema.number("across_m_s", wind.across, {-100, 100},
                  "Wind along the pane, to the right. It slants impacts; from about 10 it "
                  "drives the water sideways.");
    schema.number("gusts", wind.gusts, {0, 1}, "How far the wind swings about its mean.");
}

void describe(Schema& schema, VehicleSettings& vehicle) {
    schema.number("speed_km_h", vehicle.speed, {0, 400, 1 / 3.6},
                  "Speed brings more rain, and from about 70 it drives the water up and outwards. "
                  "Braking pushes the water down.");
    schema.number("cornering_m_s2", vehicle.cornering, {-10, 10},
                  "Sideways acceleration. A right turn is positive, and pushes the water left.");
    schema.number("wiper_cycles_per_minute", vehicle.wiper_rate, cycles_per_minute,
                  "How fast the wipers go there and back. At 0 they finish their cycle and park.");
    schema.number("wiper_interval_s", vehicle.wiper_interval, wiper_interval,
                  "How long they rest between cycles.");
}

void describe(Schema& schema, WiperSettings& wiper) {
    schema.numbers("pivot_mm", wiper.pivot, on_pane, "Where it turns, in pane coordinates.");
    schema.number("length_mm", wiper.length, {20, 2000, unit::mm}, "From the pivot to the tip.");
    schema.number("blade_mm", wiper.blade, {10, 2000, unit::mm}, "How much of that wipes.");
    schema.number("park_deg", wiper.park, {-360, 360, unit::deg},
                  "Where it points at rest, anticlockwise from the right.");
    schema.number("sweep_deg", wiper.sweep, {-180, 180, unit::deg},
                  "How far it turns from there, anticlockwise.");
    schema.number("cycles_per_minute", wiper.rate, cycles_per_minute,
                  "Omitted: `vehicle.wiper_cycles_per_minute`.");
    schema.number("interval_s", wiper.interval, wiper_interval,
                  "Omitted: `vehicle.wiper_interval_s`.");
}

void describe(Schema& schema, PaneSettings& pane) {
    schema.numbers("size_mm", pane.size, {1, 5000, unit::mm},
                   "Width and height of the glass. Omitted: it has no edge.");
    schema.number("tilt_deg", pane.tilt, {5, 90, unit::deg},
                  "From level: 90 is a window, 15 a skylight. The camera tilts with the "
                  "glass, with downhill at the bottom of the frame.");
    schema.number("glass_above_mm", pane.glass_above, {0, 5000, unit::mm},
                  "How much glass upstream sends its rain down as runners.");
    schema.number("advancing_angle_deg", pane.advancing_angle, {10, 120, unit::deg},
                  "Contact angle at a drop's leading edge. Low on clean glass, high on waxed.");
    schema.number("receding_angle_deg", pane.receding_angle, {5, 110, unit::deg},
                  "Contact angle at its trailing edge. The further below the advancing angle, "
                  "the larger drops grow before they slide.");
    schema.number("dirt", pane.dirt, {0, 0.8},
                  "How much the glass's grip varies. It makes runners stall, lurch and wander.");
    schema.number("friction", pane.friction, {10, 5000},
                  "Drag on a sliding drop; 20 to 200 on real surfaces. Raise it to slow runners.");
}

void describe(Schema& schema, DropSettings& drops) {
    schema.path("file", drops.file, "A drop table, placed on the pane at `rain.start_frame`.");
    schema.flag("frozen", drops.frozen,
                "Show only the drops of `file`, as exact spherical caps that never move.");
    schema.number("large_per_cm2", drops.large_per_area, {0, 20, per_cm2},
                  "Large drops on the pane when the pre-roll starts, as far as they fit.");
    schema.number("large_radius_mm", drops.large_radius, {0.05, 6, unit::mm},
                  "Their median radius.");
    schema.number("micro_per_cm2", drops.micro_per_area, {0, 200, per_cm2},
                  "Micro-droplets between them.");
    schema.number("micro_radius_mm", drops.micro_radius, {0.04, 1, unit::mm},
                  "The median radius of micro-droplets, and of spray.");
    schema.numbers(
        "variation", drops.variation, {0, 0.5},
        "Each drop's width, height and depth are scaled at random, by up to these shares.");
    schema.number("irregularity", drops.irregularity, {0, 2},
                  "How much the outlines of large drops snag on dirt.");
    schema.number("sag", drops.sag, {0, 3},
                  "How bottom-heavy large drops are; 1 is the small-slope theory.");
    schema.number("stream_width", drops.stream_width, {0, 0.6},
                  "Of the stream behind a runner, as a share of its head. 0 leaves no trail.");
    schema.number("stream_life_s", drops.stream_life, {0.05, 20},
                  "How long a typical stream lasts before it breaks into beads. It lasts up to "
                  "four times as long where the receding angle is low.");
}

void describe(Schema& schema, HeroSettings& hero) {
    schema.numbers("position_mm", hero.position, on_pane, "Where it lands, in pane coordinates.");
    schema.number("radius_mm", hero.radius, {0.1, 15, unit::mm}, "Its contact radius.");
    schema.number("land_frame", hero.land_frame, frame_number, "The first frame that shows it.");
    schema.number("release_frame", hero.release_frame, frame_number,
                  "When it lets go. Omitted: it stays.");
    schema.points("path_mm", hero.path, on_pane,
                  "Points that it runs through once released, before it runs on downhill.");
    schema.number("speed_mm_s", hero.speed, {0, 500, unit::mm}, "Its mean speed once released.");
}

}  // namespace rainshot
