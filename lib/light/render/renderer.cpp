#include "light/render/renderer.h"

#include <algorithm>

#include "light/render/fast/fast_tracer.h"
#include "light/render/geometry_passes.h"
#include "light/render/reference/reference_tracer.h"

namespace rainshot {

Renderer::Renderer(const Inputs& inputs) : passes_(inputs.passes) {
    if (inputs.quality == Quality::reference) {
        tracer_ = std::make_unique<ReferenceTracer>(inputs.samples);
    } else {
        tracer_ = std::make_unique<FastTracer>(
            inputs.samples.value_or(inputs.quality == Quality::draft ? 4 : 16));
    }
}

void Renderer::render(const FrameInputs& inputs, std::span<const Effect> effects, Frame& frame) {
    if (effects.empty()) {
        traced_ = {};
        // Without hashes it may hold what an effect left in a pass.
        if (frame.tile_hashes.empty()) frame.colour = {};
        return trace(inputs, frame);
    }
    trace(inputs, traced_);
    apply_effects(effects, traced_, frame);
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
