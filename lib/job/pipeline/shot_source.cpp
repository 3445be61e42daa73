#include "job/pipeline/shot_source.h"

#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "base/core/file_signature.h"
#include "base/image/resample.h"
#include "base/image/transfer.h"
#include "base/params/writer.h"
#include "io/stills/picture.h"
#include "io/tables/drop_table.h"
#include "job/pipeline/undisturbed.h"
#include "job/shot/limits.h"

namespace rainshot {
namespace {

/// Lays a picture on the pane so that it covers `area`, as a plate covers the frame. Its values
/// are those that a painter saw: mid-grey is a half.
Matte read_matte(const std::filesystem::path& file, const Box& area) {
    constexpr double most_cells = 4096;
    const Picture picture = read_picture(file);
    const Vec2 pixels(picture.image.width(), picture.image.height());
    const Vec2 cells = (pixels * std::min(1.0, most_cells / pixels.maxCoeff())).array().ceil();
    const Image image =
        reduced(picture.image, static_cast<int>(cells.x()), static_cast<int>(cells.y()));

    const double cell = area.size().cwiseQuotient(cells).maxCoeff();
    Matte matte(Box::around(Vec2::Zero(), cells * (cell / 2 * (1 - 1e-9))), cell);
    for (int y = 0; y < matte.rows(); ++y) {
        for (int x = 0; x < matte.columns(); ++x) {
            const int row = matte.rows() - 1 - y;
            const float light =
                std::max({image[0].at(x, row), image[1].at(x, row), image[2].at(x, row)});
            matte.at(x, y) = std::min(picture.hdr ? light : srgb_encode(light), 1.0F);
        }
    }
    return matte;
}

double track_memory_of(const FogSettings& fog) {
    return fog.amount.highest() > 0 ? 1.05 * fog.regrow_time : 0;
}

WaterSetup water_setup_of(const Shot& shot) {
    WaterSetup setup{.settings = shot.water,
                     .seed = static_cast<uint64_t>(shot.seed),
                     .pane = shot.simulated_area(),
                     .rate = shot.rate,
                     .track_memory = track_memory_of(shot.fog)};
    if (!shot.water.drops.file.empty()) setup.placed = read_drop_table(shot.water.drops.file);
    located({shot.water.drops.file.string()}, [&] { check_heaping(setup.placed); });
    if (!shot.water.rain.matte.empty())
        setup.density = read_matte(shot.water.rain.matte, shot.seen_area());
    return setup;
}

uint64_t matte_key(const std::filesystem::path& file, const Shot& shot) {
    if (file.empty()) return 0;
    return hash_of(file_signature(file), shot.seen_area().high.x(), shot.seen_area().high.y());
}

WaterHistory& history_of(Shot& shot, Reuse& reuse) {
    const FrameList loop = shot.loop ? shot.frames : FrameList();
    const std::string settings = yaml_of([&](Schema& schema) {
        schema.section("rain", shot.water.rain, "");
        schema.section("wind", shot.water.wind, "");
        schema.section("pane", shot.water.pane, "");
        schema.section("drops", shot.water.drops, "");
        schema.list("heroes", shot.water.heroes, "");
    });
    const Vec2 pane = shot.simulated_area().size();
    const uint64_t key =
        hash_of(std::hash<std::string>()(settings + frame_list_text(loop)), shot.seed, pane.x(),
                pane.y(), shot.rate.per_second(), track_memory_of(shot.fog),
                file_signature(shot.water.drops.file), matte_key(shot.water.rain.matte, shot));
    return *reuse.water.get(key, [&] {
        return std::make_unique<WaterHistory>(water_setup_of(shot), loop, reuse.rewinds);
    });
}

Renderer& renderer_of(const Shot& shot, Quality quality, Reuse& reuse) {
    uint64_t key = hash_of(shot.render.samples.value_or(0));
    for (const Pass pass : shot.passes) key = mix(key, pass);
    return *reuse.light.at(quality).renderer.get(
        key, [&] { return make_renderer(quality, shot.render, shot.passes); });
}

}  // namespace

ShotSource::ShotSource(Shot shot, const ShotRequest& request, Reuse& reuse)
    : shot_(std::move(shot)),
      request_(request),
      history_(history_of(shot_, reuse)),
      renderer_(renderer_of(shot_, request.quality, reuse)) {
    shot_.resolution = request.resolution;
    if (!request.pixels) return;
    background_.emplace(shot_, request.quality, reuse.light);
    if (shot_.fog.wipe.empty()) return;
    wipe_identity_ = matte_key(shot_.fog.wipe, shot_);
    wipe_ = reuse.light.wipe.get(wipe_identity_, [&] {
        return std::make_shared<const Matte>(read_matte(shot_.fog.wipe, shot_.seen_area()));
    });
}

void ShotSource::start(size_t slots, int first_frame, Stats& stats, Progress& progress) {
    slots_.resize(slots);
    const int frame = shot_.frame_shown_as(first_frame);
    std::optional<BackgroundSource::Light> light;
    std::atomic<bool> rolling = true;
    const auto read_background = [&] {
        if (request_.pixels)
            stats.charge(Stats::Stage::setup, [&] { light = background_->at(frame); });
    };
    const auto pre_roll = [&] {
        stats.charge(Stats::Stage::pre_roll,
                     [&] { history_.water_at(shot_.rate.time_of(frame), water_, progress); });
        rolling = false;
    };
    const auto use_the_wait = [&] {
        read_background();
        if (!light || !rolling || tbb::this_task_arena::max_concurrency() == 1) return;
        const Surface dry{.fog = fog_at(frame, {})};
        renderer_.prepare(inputs_at(frame, shot_.camera_at(frame), *light, dry));
    };
    // Each keeps about one core busy. But a bad picture must not wait for a long simulation.
    constexpr double longest_wait = 200;
    const int last_simulated = shot_.loop ? shot_.frames.back() : frame;
    if (shot_.water.rain.pre_roll + shot_.rate.time_of(last_simulated) < longest_wait) {
        tbb::parallel_invoke(pre_roll, [&] { undisturbed(use_the_wait); });
    } else {
        read_background();
        pre_roll();
    }
}

void ShotSource::begin(size_t slot, int number, Progress& progress) {
    Slot& next = slots_[slot];
    next.frame = shot_.frame_shown_as(number);
    history_.water_at(shot_.rate.time_of(next.frame), water_, progress);
    if (request_.pixels) {
        const double open_share = shot_.render.shutter_angle.at(next.frame) / (2 * pi);
        shape_water(water_, open_share / shot_.rate.per_second(), next.surface.primitives);
        next.surface.fog = fog_at(next.frame, water_);
    }
    if (request_.drops) {
        next.drops.clear();
        for (const Drop& drop : water_.drops) next.drops.push_back(drop.record());
        std::ranges::sort(next.drops, {}, &DropRecord::id);
    }
}

void ShotSource::fetch(size_t slot) {
    if (request_.pixels) slots_[slot].light = background_->at(slots_[slot].frame);
}

void ShotSource::make(size_t slot, Frame& frame, const Report& report) {
    Slot& ready = slots_[slot];
    frame.drops.swap(ready.drops);
    if (!request_.pixels) return;
    const Camera camera = shot_.camera_at(ready.frame);
    const BackgroundSource::Light light = *std::exchange(ready.light, std::nullopt);
    FrameInputs inputs = inputs_at(ready.frame, camera, light, ready.surface);
    inputs.report = report;
    renderer_.render(inputs, frame);
}

Fog ShotSource::fog_at(int frame, const Water& water) const {
    return {
        shot_.fog,     static_cast<double>(frame), static_cast<uint64_t>(shot_.seed), water, wipe_,
        wipe_identity_};
}

FrameInputs ShotSource::inputs_at(int frame, const Camera& camera,
                                  const BackgroundSource::Light& light,
                                  const Surface& surface) const {
    return {.camera = camera,
            .environment = light.outside,
            .surface = surface,
            .room = light.room,
            .room_view = light.room_view ? &*light.room_view : nullptr,
            .tint = colour_at(shot_.glazing.tint, frame),
            .dispersion = shot_.render.dispersion.at(frame),
            .frame_time = 1 / shot_.rate.per_second()};
}

}  // namespace rainshot
