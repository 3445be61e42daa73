#include "light/render/renderer.h"

#include <algorithm>

#include "base/params/schema.h"
#include "light/render/fast/fast_renderer.h"
#include "light/render/geometry_passes.h"
#include "light/render/post/bloom.h"
#include "light/render/reference/reference_renderer.h"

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

void Renderer::render(const FrameInputs& inputs, Frame& frame) {
    const Raster& raster = inputs.camera.raster;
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
    frame.roll_off = inputs.environment.hdr();
    trace(inputs, planes, frame);
    trace_geometry(inputs, planes);
    if (!planes[Pass::sharp].empty()) {
        const Image& sharp = sharp_.get(mix(inputs.environment.hash(), raster.hash()),
                                        [&] { return inputs.environment.view(raster); });
        std::ranges::copy(sharp.channels, planes[Pass::sharp].begin());
    }
    if (inputs.camera.bloom > 0) {
        add_bloom(frame.colour, inputs.camera.bloom, inputs.camera.bloom_radius,
                  planes[Pass::bloom]);
        frame.tile_hashes.clear();
    } else {
        for (Plane& plane : planes[Pass::bloom]) plane = Plane(raster.width, raster.height);
    }
}

std::unique_ptr<Renderer> make_renderer(Quality quality, const RenderSettings& settings,
                                        std::vector<Pass> passes) {
    if (quality == Quality::reference) {
        return std::make_unique<ReferenceRenderer>(settings.samples, std::move(passes));
    }
    const int samples = settings.samples.value_or(quality == Quality::draft ? 4 : 16);
    return std::make_unique<FastRenderer>(samples, std::move(passes));
}

}  // namespace rainshot
