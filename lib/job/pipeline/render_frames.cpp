#include "job/pipeline/render_frames.h"

#include <tbb/task_arena.h>

#include "job/pipeline/scene_source.h"
#include "job/pipeline/shot_source.h"

namespace rainshot {
namespace {

class CallingSink final : public FrameSink {
public:
    explicit CallingSink(std::function<void(const Frame&)> take) : take_(std::move(take)) {}
    FrameList resume(Tally& /*tally*/) override { return {}; }
    void write(const Frame& frame) override { take_(frame); }
    void finish() override {}
    bool ordered() const override { return true; }

private:
    std::function<void(const Frame&)> take_;
};

}  // namespace

std::unique_ptr<FrameSource> frame_source(const Shot& shot, const Assets& assets,
                                          const RenderRequest& request, Reuse& reuse) {
    if (shot.scene_alone())
        return std::make_unique<SceneSource>(*assets.scene.tracer, request, shot.render);
    return std::make_unique<ShotSource>(shot, assets, request, reuse);
}

void render_frames(const Shot& shot, const Assets& assets, const RenderRequest& request,
                   Reuse& reuse, Stats& stats, Progress& progress,
                   const std::function<void(const Frame&)>& take) {
    const Delivery delivery{.width = request.resolution[0],
                            .height = request.resolution[1],
                            .frames = request.frames,
                            .threads = tbb::this_task_arena::max_concurrency(),
                            .layers = request.passes};
    const std::unique_ptr<FrameSink> sink = std::make_unique<CallingSink>(take);
    deliver(*frame_source(shot, assets, request, reuse), {&sink, 1}, delivery, stats, progress);
}

}  // namespace rainshot
