#include "job/pipeline/scene_source.h"

namespace rainshot {

SceneSampling scene_sampling(const RenderSettings& render, Quality quality) {
    constexpr std::array usual_samples{4, 16, 256};  // In the order of Quality.
    return {.samples = render.samples.value_or(usual_samples.at(static_cast<size_t>(quality))),
            .adaptive = quality != Quality::reference};
}

SceneSource::SceneSource(const SceneTracer& tracer, const RenderRequest& request,
                         const RenderSettings& render)
    : tracer_(tracer), repeats_(!tracer.animated() && request.frames.size() > 1) {
    const auto [samples, adaptive] = scene_sampling(render, request.quality);
    request_ = {.width = request.resolution[0],
                .height = request.resolution[1],
                .samples = samples,
                .adaptive = adaptive};
}

void SceneSource::start(size_t slots, int /*first_frame*/, Stats& /*stats*/,
                        Progress& /*progress*/) {
    numbers_.resize(slots);
}

void SceneSource::begin(size_t slot, int number, Progress& /*progress*/) {
    numbers_[slot] = number;
}

void SceneSource::make(size_t slot, Frame& frame, const Report& report) {
    // A scene that is not HDR is shaded in display values, which are to arrive as they are.
    frame.roll_off = frame.dither = tracer_.hdr();
    request_.frame = numbers_[slot];
    request_.report = report;
    if (!repeats_) {
        frame.colour = tracer_.render(request_);
    } else if (frame.tile_hashes.empty()) {
        if (!still_) still_ = tracer_.render(request_);
        frame.colour = *still_;
        frame.tile_hashes.assign(tiles_over(request_.width) * tiles_over(request_.height),
                                 still_hash_);
    }
}

}  // namespace rainshot
