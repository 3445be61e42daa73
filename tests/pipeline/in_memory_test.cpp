#include <gtest/gtest.h>

#include "base/params/document.h"
#include "job/pipeline/render_frames.h"
#include "support/images.h"

namespace rainshot {
namespace {

Frame frame_over(std::string_view yaml, const Assets& assets, std::vector<Pass> passes) {
    const Shot shot = shot_with_preset(Document::parse(yaml, "shot", {}));
    Reuse reuse;
    Stats stats;
    Progress progress(nullptr);
    Frame result;
    render_frames(shot, assets,
                  {.frames = {1}, .resolution = shot.resolution, .passes = std::move(passes)},
                  reuse, stats, progress, [&](const Frame& frame) { result = frame; });
    return result;
}

TEST(InMemory, SettingsAndAPictureMakeAFrame) {
    const Image plate = painted(96, 54, [](int x, int y) { return Rgb(x / 96.0, y / 54.0, 0.5); });
    const Frame frame = frame_over(
        "{resolution: [96, 54], camera: {distance_mm: 60, blur_percent: 0}, pane: {thickness_mm: "
        "0}}",
        {.background = still_of({plate})}, {Pass::mask});
    const Eigen::ArrayXXf mask = values_of(frame.passes[0].planes[0]);
    const Eigen::ArrayXXf change = (values_of(frame.colour[0]) - values_of(plate[0])).abs();
    EXPECT_GT(mask.mean(), 0.02);
    EXPECT_GT(change.maxCoeff(), 0.1);
    EXPECT_LT((mask == 0).select(change, 0).maxCoeff(), 1e-6);
}

}  // namespace
}  // namespace rainshot
