#include "light/render/renderer.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

#include "base/image/pixels.h"
#include "light/render/fast/fast_tracer.h"
#include "light/render/geometry_passes.h"
#include "light/render/post/effect_chain.h"
#include "light/render/post/room_composite.h"
#include "light/render/reference/reference_tracer.h"

namespace rainshot {

/// Takes traced frames through the overlays and the effects, and into any room.
class Renderer::Finisher {
public:
    /// It fills the pass `wipers` of `traced`, and changes nothing else there.
    void finish(const FrameInputs& inputs, const Effects& effects, Frame& traced, Frame& frame) {
        const bool altered = effects.any() || inputs.overlays.any();
        const std::span<Plane> wipers = PassPlanes(traced)[Pass::wipers];
        for (Plane& plane : wipers) plane = Plane(plane.width(), plane.height());
        if (altered) effects_.apply(effects, inputs, traced, inputs.room ? view_ : frame, wipers);
        if (inputs.room) return room_.apply(inputs, traced, altered ? view_ : traced, frame);
        if (altered) return;
        frame.colour = traced.colour;
        frame.tile_hashes = traced.tile_hashes;
        frame.roll_off = traced.roll_off;
    }

private:
    EffectChain effects_;
    RoomComposite room_;
    Frame view_;  ///< After the effects, if it has yet to be laid into a room.
};

Renderer::Renderer(const Inputs& inputs)
    : passes_(inputs.passes),
      finisher_(std::make_unique<Finisher>()),
      dry_finisher_(std::make_unique<Finisher>()) {
    if (inputs.quality == Quality::reference) {
        tracer_ = std::make_unique<ReferenceTracer>(inputs.samples);
    } else {
        tracer_ = std::make_unique<FastTracer>(
            inputs.samples.value_or(inputs.quality == Quality::draft ? 4 : 16));
    }
}

Renderer::~Renderer() = default;

void Renderer::render(const FrameInputs& inputs, const Effects& effects, Frame& frame) {
    const bool blurred = std::ranges::contains(passes_, Pass::blurred);
    if (!effects.any() && !inputs.overlays.any() && !inputs.room && !blurred) {
        traced_ = {};
        trace(inputs, passes_, frame);
        // They may hold what was added to an earlier frame.
        for (const Pass pass : {Pass::bloom, Pass::wipers}) {
            for (Plane& added : PassPlanes(frame)[pass])
                added = Plane(added.width(), added.height());
        }
        return;
    }
    std::vector<Pass> needed = passes_;
    const auto need = [&](Pass pass, bool wanted) {
        if (wanted && !std::ranges::contains(needed, pass)) needed.push_back(pass);
    };
    need(Pass::water, inputs.room.has_value());
    need(Pass::dry, inputs.room || blurred);
    need(Pass::mask, inputs.overlays.streak_strength > 0 || blurred);
    trace(inputs, needed, traced_);
    finisher_->finish(inputs, effects, traced_, frame);
    hand_over_passes(inputs, frame);
    if (blurred) add_blurred(inputs, effects, frame);
}

/// The dry glass goes through all that the picture did. But the lens spreads a little of the
/// water's light beyond its mask, so there the pass is the picture itself.
void Renderer::add_blurred(const FrameInputs& inputs, const Effects& effects, Frame& frame) {
    const Plane none(frame.colour.width(), frame.colour.height());
    const std::span<const Plane> dry_planes = traced_.planes_of(Pass::dry);
    Frame dry{.passes = {{Pass::mask, {none}}}};
    std::ranges::copy(dry_planes, dry.colour.channels.begin());
    if (inputs.room) {
        dry.passes.push_back({Pass::water, std::vector(4, none)});
        dry.passes.push_back({Pass::dry, {dry_planes.begin(), dry_planes.end()}});
    }
    Frame finished;
    dry_finisher_->finish(inputs, effects, dry, finished);
    const std::span<Plane> blurred = PassPlanes(frame)[Pass::blurred];
    tbb::parallel_for(0, none.height(), [&](int y) {
        Eigen::ArrayXf mask = row_of(traced_.planes_of(Pass::mask)[0], y);
        if (inputs.room) mask *= row_of(inputs.room->plate->glass, y);
        for (int c = 0; c < 3; ++c) {
            row_of(blurred[c], y) =
                (mask <= 1.001F * least_mask)
                    .select(row_of(frame.colour[c], y), row_of(finished.colour[c], y));
        }
    });
}

void Renderer::hand_over_passes(const FrameInputs& inputs, Frame& frame) const {
    frame.passes.assign(traced_.passes.begin(), traced_.passes.begin() + std::ssize(passes_));
    const RoomPlate* plate = inputs.room ? inputs.room->plate.get() : nullptr;
    for (PassImage& image : frame.passes) {
        if (plate != nullptr) lay_into(*plate, image);
    }
    // It is whatever the picture has beyond the water over the dry glass.
    const std::span<Plane> added = PassPlanes(frame)[Pass::bloom];
    for (int c = 0; std::cmp_less(c, added.size()); ++c) {
        tbb::parallel_for(0, added[c].height(), [&](int y) {
            auto row = row_of(added[c], y);
            row = row_of(frame.colour[c], y) - row_of(traced_.colour[c], y);
            if (plate == nullptr) return;
            const auto glass = row_of(plate->glass, y);
            const auto mask = row_of(traced_.planes_of(Pass::water)[3], y);
            const auto dry = row_of(traced_.planes_of(Pass::dry)[c], y);
            row = row_of(frame.colour[c], y) -
                  glass * (row_of(traced_.colour[c], y) - (1 - mask) * dry) -
                  (1 - glass * mask) * (row_of(plate->room[c], y) + glass * dry);
        });
    }
}

void Renderer::trace(const FrameInputs& inputs, const std::vector<Pass>& passes, Frame& frame) {
    const Raster& raster = inputs.view.camera.raster;
    if (frame.fit(raster.width, raster.height) ||
        !std::ranges::equal(frame.passes, passes, {}, &PassImage::pass)) {
        frame.tile_hashes.clear();
        frame.passes.clear();
        for (const Pass pass : passes) {
            frame.passes.push_back({pass, std::vector(info_of(pass).channels.size(),
                                                      Plane(raster.width, raster.height))});
        }
    }
    // Tiles outside a region are never drawn, but effects may read them.
    if (inputs.region && frame.tile_hashes.empty())
        frame.colour = Image(raster.width, raster.height);
    const PassPlanes planes(frame);
    frame.roll_off = inputs.light.outside.hdr();
    const bool mapped = !planes[Pass::stmap].empty();
    const std::vector earlier_hashes = mapped ? frame.tile_hashes : std::vector<uint64_t>();
    tracer_->trace(inputs, planes, frame);
    if (mapped) st_map_.trace(inputs, frame, planes, earlier_hashes);
    trace_geometry(inputs, planes);
    if (planes[Pass::sharp].empty()) return;
    const Image& sharp = *sharp_.get({inputs.light.detailed.value_or(inputs.light.outside)
                                          .seen_by(inputs.view.camera.pose.rotation),
                                      raster});
    std::ranges::copy(sharp.channels, planes[Pass::sharp].begin());
}

}  // namespace rainshot
