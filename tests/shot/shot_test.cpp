#include "job/shot/shot.h"

#include <gmock/gmock.h>

#include <string>

#include "job/commands/open_shot.h"
#include "job/shot/generated_docs.h"
#include "support/scratch_folder.h"

namespace rainshot {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string repeated(std::string_view text, int count) {
    std::string whole;
    for (int i = 0; i < count; ++i) whole += text;
    return whole;
}

class Shots : public testing::Test {
protected:
    Shot load(std::string_view yaml, const std::vector<std::string>& overrides = {}) const {
        return open_shot(folder.write("shot.yaml", yaml), overrides).shot;
    }

    ScratchFolder folder;
};

TEST_F(Shots, EveryPresetLoadsAsItsKeysWrittenOut) {
    for (size_t i = 0; i < preset_names.size(); ++i) {
        SCOPED_TRACE(preset_names.at(i));
        const Shot named = load(std::string("preset: ").append(preset_names.at(i)));
        const Shot spelt = load(std::string("seed: 1\n").append(keys_of(static_cast<Preset>(i))));
        EXPECT_EQ(named.preset, static_cast<Preset>(i));
        EXPECT_EQ(named.water.rain.rate, spelt.water.rain.rate);
        EXPECT_EQ(named.water.wind.across, spelt.water.wind.across);
        EXPECT_EQ(named.water.pane.tilt, spelt.water.pane.tilt);
        EXPECT_EQ(named.fog.amount, spelt.fog.amount);
    }
}

TEST_F(Shots, OwnKeysOverrideAPresetOneByOneAndSetOverridesBoth) {
    const std::string yaml = "rain: {rate_mm_per_hour: 77}\npreset: downpour";
    const Shot shot = load(yaml);
    EXPECT_DOUBLE_EQ(shot.water.rain.rate.at(1), 77 * unit::mm_per_hour);
    EXPECT_EQ(shot.water.rain.pre_roll, load("preset: downpour").water.rain.pre_roll);

    const Shot set = load(yaml, {"rain.rate_mm_per_hour=9", "preset=fogged"});
    EXPECT_DOUBLE_EQ(set.water.rain.rate.at(1), 9 * unit::mm_per_hour);
    EXPECT_GT(set.fog.amount.at(1), 0);
}

TEST_F(Shots, PathsAreRelativeToTheShot) {
    const auto picture = folder.write("city.jpg", "");
    EXPECT_EQ(load("background: {image: city.jpg}").plate.image, picture);
}

TEST_F(Shots, AFileIsFoundWhetherItsAccentsAreComposedOrNot) {
    const auto composed = folder.write("caf\u00e9.jpg", "");
    const auto decomposed = folder.write("e\u0301te\u0301.jpg", "");
    EXPECT_TRUE(equivalent(load("background: {image: cafe\u0301.jpg}").plate.image, composed));
    EXPECT_TRUE(equivalent(load("background: {image: \u00e9t\u00e9.jpg}").plate.image, decomposed));
}

TEST_F(Shots, ThePaneHoldsTheViewWhateverTheLensOrResolution) {
    const Shot shot = load("seed: 1");
    EXPECT_TRUE(shot.simulated_area().contains(shot.seen_area().high));
    const Shot other = load("resolution: [960, 540]\ncamera: {f_stop: 1.4, focus_mm: inf}");
    EXPECT_EQ(other.simulated_area().high, shot.simulated_area().high);
}

TEST_F(Shots, EachCrossCheckPointsAtTheLineToMend) {
    folder.write("drops.csv", "");
    // The fault is on the second line of each.
    for (const auto& [yaml, cause] : std::vector<std::pair<std::string, std::string>>{
             {"background:\n  image: none.exr", "there is no file"},
             {"drops:\n  file: none.csv", "there is no file"},
             {"rain:\n  matte: none.png", "there is no file"},
             {"fog:\n  wipe: none.png", "there is no file"},
             {"pane: {thickness_mm: 50}\ncamera: {distance_mm: 40}", "inside the glass"},
             {"pane:\n  receding_angle_deg: 110", "must be less than"},
             {"pane:\n  advancing_angle_deg: 10", "must be less than"},
             {"drops:\n  frozen: true", "drops.file"},
             {"drops: {frozen: true, file: drops.csv}\nheroes: [{radius_mm: 2}]", "frozen"},
             {"camera: {distance_mm: 10000}\npane: {size_mm: [5000, 5000]}", "square metres"},
             {"camera:\n  distance_mm: 10000", "square metres"},
             {"camera: {distance_mm: 4000}\ndrops: {micro_per_cm2: 200}", "starting drops"},
             {"seed: 1\nresolution: [16384, 16384]", "135 megapixels"},
             {"resolution: [16384, 8192]\npasses: [id, mask]", "its 2 passes"},
             {"camera: {distance_mm: 4000}\nrain: {pre_roll_s: 3600, spray: 9}", "by frame 1,"},
             {"fps: 0.01\nframes: 1000000", "hours of rain"},
             {"frames: 1-14000\nloop: true\ncamera: {distance_mm: 3000}", "in this loop"},
             {"seed: 1\nheroes: [" + repeated("{}, ", 1001) + "]", "1001 heroes"},
             {"seed: 1\nheroes: [{release_frame: 1, path_mm: [" +
                  repeated("[0, 5000], [0, -5000], ", 60) + "]}]",
              "1195 metres"},
             {"pane: {size_mm: [300, 200]}\nheroes: [{position_mm: [4000, 0]}]", "off the pane"},
             {"heroes:\n  - {land_frame: 9, release_frame: 8}", "before its land_frame"},
             {"heroes:\n  - path_mm: [[0, -5]]", "needs a release_frame"},
             {"loop: true\nframes: 1-48,60", "unbroken"},
             {"loop: true\nframes: 1-5", "a loop lasts"},
             {"loop: true\nframes: 1-20000", "a loop lasts"},
         }) {
        const std::string error = error_from([&, &text = yaml] { load(text); });
        EXPECT_THAT(error, StartsWith((folder / "shot.yaml").string() + ":2:")) << yaml;
        EXPECT_THAT(error, HasSubstr(cause)) << yaml;
    }
}

TEST(GeneratedDocs, AreUpToDate) {
    ASSERT_FALSE(generated_docs().empty());
    for (const auto& [name, text] : generated_docs()) {
        EXPECT_TRUE(bytes_of(std::filesystem::path(RAINSHOT_SOURCE_DIR) / "docs" / name) == text)
            << "docs/" << name << " is stale: run `cmake --build build --target docs`";
    }
}

}  // namespace
}  // namespace rainshot
