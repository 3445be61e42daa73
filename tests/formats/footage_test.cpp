#include "support/plates.h"

namespace rainshot {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Plates, RunningOutIsRefusedOrHeldOrLooped) {
    ffmpeg(counter() + " -qp 4 a.mp4");
    EXPECT_THAT(error_from([&] { open("a.mp4", {.first_frame = 3}).require(run_of(1, 60)); }),
                HasSubstr("a.mp4: the plate has frames 3-50, and not 1-2,51-60"));
    const Footage held = open("a.mp4", {.first_frame = 3, .run_out = RunOut::hold});
    EXPECT_EQ(count_in(held, 1), 0);
    EXPECT_EQ(count_in(held, 99), 47);
    EXPECT_EQ(held.identity(99), held.identity(50));
    const Footage looped = open("a.mp4", {.first_frame = 3, .run_out = RunOut::loop});
    EXPECT_EQ(count_in(looped, 1), 46);
    EXPECT_EQ(count_in(looped, 52), 1);
}

TEST_F(Plates, ASequenceKeepsItsNumbersAndALiteralNameIsAStill) {
    ffmpeg(counter() + " -frames:v 4 -start_number 998 f.%04d.png");
    for (const char* name : {"f.####.png", "f.%04d.png"}) {
        const Footage footage = open(name, {.first_frame = 5});
        EXPECT_EQ(clip_of(name).first, 998);
        EXPECT_THAT(clip_of(name).size, ElementsAre(64, 48));
        EXPECT_EQ(footage.files().size(), 4);
        expect_counts(footage, run_of(0, 4));
    }
    folder.write("f.####.png", bytes_of(folder / "f.1000.png"));
    const Footage still = open("f.####.png");
    EXPECT_FALSE(still.clip());
    EXPECT_EQ(count_in(still, 7), 2);
    EXPECT_EQ(still.identity(1), still.identity(7));

    save(folder / "f.0999.png", noise_frame(8, 8));
    EXPECT_THAT(error_from([&] { open("f.%04d.png").picture(999); }),
                HasSubstr("f.0999.png: frame 999 is 8x8, but the first is 64x48"));
    std::filesystem::remove(folder / "f.0999.png");
    EXPECT_THAT(refusal("f.%04d.png"), HasSubstr("missing frames: 999"));
}

TEST_F(Plates, AnOverrideNamesOurSpaceOrOneOfTheConfig) {
    oiiotool(folder,
             "--pattern constant:color=0.8,0.4,0.2 16x16 3 -d float -o a.exr -d uint8 -o a.tif");
    ffmpeg("-i a.tif -c:v qtrle a.mov");
    ocio.config = folder.write("config.ocio", R"(ocio_profile_version: 2
roles: {default: lin_rec709, scene_linear: lin_rec709}
displays: {screen: [!<View> {name: raw, colorspace: lin_rec709}]}
colorspaces:
  - !<ColorSpace> {name: lin_rec709}
  - !<ColorSpace>
    name: halved
    to_scene_reference: !<MatrixTransform> {matrix: [2,0,0,0, 0,2,0,0, 0,0,-2,0, 0,0,0,1]}
)");
    ocio.linear_space = "lin_rec709";
    for (const char* name : {"a.exr", "a.tif", "a.mov"}) {
        SCOPED_TRACE(name);
        const auto read_as = [&](const char* space) {
            return open(name, {.colour_space = space}).picture(1);
        };
        EXPECT_THAT(colour_at(read_as("linear").image, 0, 0), is_colour({0.8F, 0.4F, 0.2F}));
        EXPECT_THAT(display_values(read_as("srgb")), is_colour({0.8F, 0.4F, 0.2F}));
        EXPECT_THAT(colour_at(read_as("halved").image, 0, 0), is_colour({1.6F, 0.8F, -0.4F}));
        EXPECT_FALSE(read_as("srgb").hdr);
        EXPECT_TRUE(read_as("hlg").hdr);
        EXPECT_TRUE(read_as("halved").hdr);
        EXPECT_THAT(error_from([&] { read_as("sgrb"); }),
                    AllOf(HasSubstr("sgrb"), HasSubstr("display_p3")));
    }
}

}  // namespace
}  // namespace rainshot
