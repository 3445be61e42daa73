#include "light/render/renderer.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

#include "light/environment/pixels.h"
#include "light/render/fast/fast_tracer.h"
#include "light/render/geometry_passes.h"
#include "light/render/post/effect_chain.h"
#include "light/render/post/room_composite.h"
#include "light/render/reference/reference_tracer.h"

namespace rainshot {

Renderer::Renderer(const Inputs& inputs)
    : passes_(inputs.passes),
      effects_(std::make_unique<EffectChain>()),
      room_(std::make_unique<RoomComposite>()) {
    if (inputs.quality == Quality::reference) {
        tracer_ = std::make_unique<ReferenceTracer>(inputs.samples);
    } else {
        tracer_ = std::make_unique<FastTracer>(
            inputs.samples.value_or(inputs.quality == Quality::draft ? 4 : 16));
    }
}

Renderer::~Renderer() = default;

void Renderer::render(const FrameInputs& inputs, const Effects& effects, Frame& frame) {
    if (!effects.any() && !inputs.room) {
        traced_ = {};
        trace(inputs, passes_, frame);
        // It may hold what the effects added to an earlier frame.
        for (Plane& added : PassPlanes(frame)[Pass::bloom])
            added = Plane(added.width(), added.height());
        return;
    }
    std::vector<Pass> needed = passes_;
    const auto need = [&](Pass pass) {
        if (std::ranges::count(needed, pass) == 0) needed.push_back(pass);
    };
    if (inputs.room) std::ranges::for_each(std::array{Pass::water, Pass::dry}, need);
    trace(inputs, needed, traced_);
    if (effects.any()) effects_->apply(effects, inputs, traced_, inputs.room ? view_ : frame);
    if (inputs.room) room_->apply(inputs, traced_, effects.any() ? view_ : traced_, frame);
    hand_over_passes(inputs, frame);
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
