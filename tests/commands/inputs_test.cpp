// Inputs that no key of the shot shows: the environment, and files that change.
#include <gtest/gtest.h>

#include <cstdlib>

#include "commands/workspace.h"
#include "job/commands/fingerprints.h"

namespace rainshot {
namespace {

constexpr std::string_view small =
    "resolution: [48, 32]\ncamera: {distance_mm: 40}\nrain: {pre_roll_s: 0}\n";

TEST(Inputs, AConfigNamedByTheEnvironmentReachesAWarmRender) {
    const ScratchFolder folder;
    write_blocks(folder / "a.png", 1);
    const auto file = folder.write(
        "shot.yaml", std::string(small) + "background: {image: a.png, color_space: half}");
    const RenderJob warm{.frames = {1}};
    std::vector<uint64_t> hashes;
    for (const double gain : {0.5, 0.25}) {
        setenv("OCIO", folder.write(fmt::format("{}.ocio", gain), config_text(gain)).c_str(), 1);
        const OpenShot open = open_shot(file, {});
        hashes.push_back(hash_of_frames(open, warm));
        EXPECT_EQ(hashes.back(), hash_of_frames(open, {.frames = {1}}));
    }
    unsetenv("OCIO");
    EXPECT_NE(hashes[0], hashes[1]);
}

TEST(Inputs, AFrameWhoseFileIsReplacedDuringTheRenderMatchesNeitherVersion) {
    const ScratchFolder folder;
    for (const auto* name : {"f.1.png", "f.2.png", "wipe.png"}) write_blocks(folder / name, 1);
    const auto file = folder.write(
        "shot.yaml", std::string(small) + "background: {image: f.#.png}\nfog: {wipe: wipe.png}");
    const RenderRequest request{.frames = {1, 2}};
    Progress progress(nullptr);
    const auto fresh = [&](int frame) {
        return fingerprints_of(open_shot(file, {}), request, progress)(frame, Content::pixels);
    };
    const OpenShot open = open_shot(file, {});
    const FrameFingerprint during = fingerprints_of(open, request, progress);
    const std::string old_second = fresh(2);
    ASSERT_EQ(during(2, Content::pixels), old_second);

    write_blocks(folder / "f.2.png", 2);
    EXPECT_NE(during(2, Content::pixels), old_second);
    EXPECT_NE(during(2, Content::pixels), fresh(2));
    const std::string old_first = fresh(1);
    EXPECT_EQ(during(1, Content::pixels), old_first);

    write_blocks(folder / "wipe.png", 2);
    EXPECT_NE(during(1, Content::pixels), old_first);
}

TEST(Outputs, NoPassChangesThePictureOfASceneBehindTheWindow) {
    const ScratchFolder folder;
    const auto file = folder.write("shot.yaml", R"(
resolution: [96, 54]
camera: {distance_mm: 60, blur_percent: 45}
rain: {pre_roll_s: 0}
background: {own_scene: true}
scene: {camera: {position: [0, 1, 5]}, lights: [{position: [2, 4, 3]}], objects: [{shape: sphere}]}
)");
    const auto picture = [&](std::string_view passes) {
        Stats stats;
        Progress progress(nullptr);
        Frame result;
        render_each(open_shot(file, {fmt::format("passes=[{}]", passes)}), {.frames = {1}}, stats,
                    progress, [&](const Frame& frame) { result.colour = frame.colour; });
        return hash_of_frame(result);
    };
    const uint64_t plain = picture("");
    for (const std::string_view pass : pass_names) EXPECT_EQ(picture(pass), plain) << pass;
}

}  // namespace
}  // namespace rainshot
