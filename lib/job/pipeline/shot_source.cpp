#include "job/pipeline/shot_source.h"

#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "job/pipeline/undisturbed.h"
#include "job/pipeline/water_records.h"
#include "light/render/fast/defocus.h"
#include "light/render/post/streaks.h"

namespace rainshot {
namespace {

/// Water beyond the frame's edge is blurred into it by the lens and the shutter. A drop table has
/// the same margin at every aperture, so this covers any usual one.
constexpr double water_margin = 15.0_mm;

double track_memory_of(const FogSettings& fog) {
    return fog.amount.highest() > 0 ? 1.05 * fog.regrow_time : 0;
}

WaterSetup water_setup_of(const Shot& shot, const Assets& assets) {
    WaterSetup setup{.settings = shot.water,
                     .seed = static_cast<uint64_t>(shot.seed),
                     .pane = shot.glass(),
                     .clock = shot.clock(),
                     .placed = assets.drops,
                     .track_memory = track_memory_of(shot.fog)};
    for (const WiperSettings& wiper : shot.water.wipers)
        setup.wipers.emplace_back(wiper, shot.water.vehicle, setup.clock, shot.loop_interval());
    if (assets.rain_matte) {
        setup.density = moving_matte(
            assets.rain_matte, assets.rain_matte_view.value_or(shot.first_view().projection()));
    }
    return setup;
}

Film film_of(const Shot& shot, const WaterSetup& water) {
    FilmSetup setup{shot.film, water};
    if (shot.loop) setup.loop = {shot.frames.front(), shot.frames.back() + 1};
    return Film(std::move(setup));
}

}  // namespace

ShotSource::ShotSource(Shot shot, const Assets& assets, RenderRequest request, Reuse& reuse)
    : shot_(std::move(shot)),
      assets_(assets),
      request_(std::move(request)),
      reuse_(reuse),
      wipe_view_(assets.fog_wipe_view.value_or(shot_.first_view().projection())),
      setup_(water_setup_of(shot_, assets)),
      history_(**reuse.water.get({setup_, shot_.loop ? shot_.frames : FrameList(), reuse.rewinds})),
      film_(film_of(shot_, setup_)),
      background_(shot_, assets, request_, reuse.pictures),
      renderer_(**reuse.pictures.at(request_.quality)
                      .renderer.get({request_.quality, shot_.render.samples, request_.passes})) {
    shot_.resolution = request_.resolution;
}

void ShotSource::start(size_t slots, int first_frame, Stats& stats, Progress& progress) {
    slots_.resize(slots);
    const int frame = shot_.frame_shown_as(first_frame);
    std::optional<BackgroundSource::Light> light;
    std::atomic<bool> rolling = true;
    const auto read_background = [&] {
        if (request_.pixels)
            stats.charge(Stats::Phase::setup, [&] { light = background_.at(frame); });
    };
    const auto pre_roll = [&] {
        stats.charge(Stats::Phase::pre_roll, [&] { find_water(frame, progress); });
        rolling = false;
    };
    const auto use_the_wait = [&] {
        read_background();
        if (!light || !rolling || tbb::this_task_arena::max_concurrency() == 1) return;
        const Surface dry{.fog = fog_at(frame, {})};
        renderer_.prepare(inputs_at(frame, *light, dry));
    };
    // Each keeps about one core busy. But a bad picture must not wait for a long simulation.
    constexpr double longest_wait = 200;
    const int last_simulated = shot_.loop ? shot_.frames.back() : frame;
    if (shot_.water.rain.pre_roll + shot_.clock().time_of(last_simulated) < longest_wait) {
        tbb::parallel_invoke(pre_roll, [&] { undisturbed(use_the_wait); });
    } else {
        read_background();
        pre_roll();
    }
}

void ShotSource::find_water(int frame, Progress& progress) {
    history_.water_at(shot_.clock().time_of(frame), shot_.seen_area_at(frame), water_margin, water_,
                      progress);
}

void ShotSource::begin(size_t slot, int number, Progress& progress) {
    Slot& next = slots_[slot];
    next.frame = shot_.frame_shown_as(number);
    find_water(next.frame, progress);
    film_.absorb(next.frame, water_);
    if (request_.pixels) {
        const double open_fraction = shot_.exposed_at(next.frame);
        const double frame_time = 1 / shot_.rate.per_second();
        const WaterSettings& water = shot_.water;
        const auto frame = static_cast<double>(next.frame);
        const PaneView opening = shot_.view_at({frame, -open_fraction / 2});
        const PaneView closing = shot_.view_at({frame, open_fraction / 2});
        const Box glass = shot_.seen_area_at(frame);
        const std::optional<Box> near_region = glass_near_region(next.frame, {opening, closing});
        const auto seen = [&, moves = opening != closing](const Vec2& point, double radius) {
            if (shot_.fitted_window && !glass.grown(radius + water_margin / 3).contains(point))
                return false;
            if (near_region && !near_region->grown(radius).contains(point)) return false;
            return opening.sees(point, radius) || (moves && closing.sees(point, radius));
        };
        undisturbed([&] {
            reuse_.shaper.shape(
                water_,
                {shutter_time_at(next.frame), frame_time, water.roughness(),
                 static_cast<uint64_t>(shot_.seed), seen, shot_.least_drawn_radius()},
                next.surface);
            film_.add_to(next.surface, next.frame, shutter_time_at(next.frame),
                         glass.grown(water_margin));
        });
        next.surface.fog = fog_at(next.frame, water_);
    }
    if (request_.drops) {
        next.drops =
            records_of(water_, film_.shows_at(next.frame), shot_.view_at(next.frame).projection());
    }
}

std::optional<Box> ShotSource::glass_near_region(int frame,
                                                 const std::array<PaneView, 2>& views) const {
    const std::optional<Box> region = region_at(frame);
    // The reference's rays cross the whole pane.
    if (!region || request_.quality == Quality::reference) return std::nullopt;
    const auto glass_in = [&](const PaneView& view) {
        constexpr double endless = 1000;
        return view.projection().footprint(slopes_that_reach(*region, view), endless);
    };
    return glass_in(views[0]).joined(glass_in(views[1])).grown(water_margin / 3);
}

void ShotSource::fetch(size_t slot) {
    if (!request_.pixels) return;
    Slot& next = slots_[slot];
    next.light = background_.at(next.frame);
    if (shot_.weather.streaks.at(next.frame) == 0) return;
    const Camera camera = shot_.view_at(next.frame).camera;
    next.falling = falling_drops(setup_, setup_.clock.time_of(next.frame), shot_.loop_interval(),
                                 rain_box(camera.raster), camera.pose.rotation.inverse());
}

std::optional<Box> ShotSource::region_at(int frame) const {
    // Bloom gathers light from all over the frame, and the other effects from close by.
    if (!request_.region || effects_at(shot_.effects, frame, shot_.seed).bloom > 0)
        return std::nullopt;
    return request_.region->grown(
        tile_size * (1 + 2 * scale_from_1080p(shot_.resolution[0], shot_.resolution[1])));
}

double ShotSource::shutter_time_at(int frame) const {
    return shot_.exposed_at(frame) / shot_.rate.per_second();
}

Overlays ShotSource::overlays_of(const Slot& slot) const {
    const double rain_rate = shot_.water.rain.rate.at(slot.frame);
    return {.time = setup_.clock.time_of(slot.frame),
            .shutter_time = shutter_time_at(slot.frame),
            .falling = slot.falling,
            .streak_strength = shot_.weather.streaks.at(slot.frame),
            .wipers = setup_.wipers,
            .wetness = static_cast<float>(smoothstep(0, 2 * unit::mm_per_hour, rain_rate))};
}

void ShotSource::make(size_t slot, Frame& frame, const Report& report) {
    Slot& ready = slots_[slot];
    frame.drops.swap(ready.drops);
    if (!request_.pixels) return;
    const BackgroundSource::Light light = *std::exchange(ready.light, std::nullopt);
    FrameInputs inputs = inputs_at(ready.frame, light, ready.surface);
    inputs.overlays = overlays_of(ready);
    inputs.report = report;
    const Effects effects = effects_at(shot_.effects, ready.frame, shot_.seed);
    inputs.region = region_at(ready.frame);
    renderer_.render(inputs, effects, frame);
    frame.metadata =
        light.room ? light.room->plate->metadata : light.illumination.outside.metadata();
}

Fog ShotSource::fog_at(int frame, const Water& water) {
    const Shared<Matte> wipe =
        assets_.fog_wipe ? reuse_.pictures.fog_wipe.get({{assets_.fog_wipe, frame}, wipe_view_})
                         : nullptr;
    return {
        shot_.fog,    static_cast<double>(frame), static_cast<uint64_t>(shot_.seed), water, wipe,
        setup_.wipers};
}

FrameInputs ShotSource::inputs_at(int frame, const BackgroundSource::Light& light,
                                  const Surface& surface) const {
    return {.view = shot_.view_at(frame),
            .light = light.illumination,
            .surface = surface,
            .dispersion = shot_.render.dispersion.at(frame),
            .frame_time = 1 / shot_.rate.per_second(),
            .motion = light.motion,
            .room = light.room};
}

}  // namespace rainshot
