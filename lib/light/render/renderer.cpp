#include "light/render/renderer.h"

#include <algorithm>

#include "light/render/fast/fast_tracer.h"
#include "light/render/geometry_passes.h"
#include "light/render/post/effect_chain.h"
#include "light/render/reference/reference_tracer.h"

namespace rainshot {

Renderer::Renderer(const Inputs& inputs)
    : passes_(inputs.passes), effects_(std::make_unique<EffectChain>()) {
    if (inputs.quality == Quality::reference) {
        tracer_ = std::make_unique<ReferenceTracer>(inputs.samples);
    } else {
        tracer_ = std::make_unique<FastTracer>(
            inputs.samples.value_or(inputs.quality == Quality::draft ? 4 : 16));
    }
}

Renderer::~Renderer() = default;

void Renderer::render(const FrameInputs& inputs, const Effects& effects, Frame& frame) {
    if (effects.any()) {
        trace(inputs, traced_);
        return effects_->apply(effects, inputs, traced_, frame);
    }
    traced_ = {};
    trace(inputs, frame);
    // It may hold what the effects added to an earlier frame.
    for (Plane& added : PassPlanes(frame)[Pass::bloom])
        added = Plane(added.width(), added.height());
}

void Renderer::trace(const FrameInputs& inputs, Frame& frame) {
    const Raster& raster = inputs.view.camera.raster;
    if (frame.colour.width() != raster.width || frame.colour.height() != raster.height) {
        frame.colour = Image::unfilled(raster.width, raster.height);
        frame.tile_hashes.clear();
        frame.passes.clear();
        for (const Pass pass : passes_) {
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
