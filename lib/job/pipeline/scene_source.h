#pragma once

#include "base/core/cache.h"
#include "job/pipeline/frame_loop.h"
#include "job/pipeline/request.h"
#include "job/pipeline/textures.h"

namespace rainshot {

SceneSampling scene_sampling(const RenderSettings& render, Quality quality);

/// Frames of a scene alone.
class SceneSource final : public FrameSource {
public:
    /// `tracer` must outlive this.
    SceneSource(const SceneTracer& tracer, const RenderRequest& request,
                const RenderSettings& render);

    void start(size_t slots, int first_frame, Stats& stats, Progress& progress) override;
    void begin(size_t slot, int number, Progress& progress) override;
    void make(size_t slot, Frame& frame, const Report& report) override;
    bool ordered() const override { return true; }

private:
    const SceneTracer& tracer_;
    SceneRequest request_;
    bool repeats_;
    std::optional<Image> still_;
    uint64_t still_hash_ = next_version();
    std::vector<int> numbers_;
};

}  // namespace rainshot
