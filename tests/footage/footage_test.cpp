#include "footage/footage.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "media/fixtures.h"
#include "support/images.h"

namespace rainshot {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// Frame n is a flat grey with a luma of 20 + 4n.
std::string counter(std::string_view rate = "24") {
    return fmt::format("-f lavfi -i 'color=s=64x48:r={},geq=20+4*N:128:128,trim=end_frame=48'",
                       rate);
}
constexpr const char* b_frames =
    "-c:v libx264 -qp 4 -x264-params keyint=12:bframes=3:b-adapt=0:scenecut=0";

Colour display_values(const Picture& picture, int x = 8, int y = 8) {
    Colour colour = colour_at(picture.image, x, y);
    std::ranges::transform(colour, colour.begin(), srgb_encode);
    return colour;
}

int count_in(const Footage& footage, int frame) {
    return static_cast<int>(std::lround((display_values(footage.picture(frame))[1] * 219 - 4) / 4));
}

std::vector<int> run_of(int first, int count) {
    std::vector<int> run(count);
    std::iota(run.begin(), run.end(), first);
    return run;
}

/// Checks the count in every frame: in order, backwards and shuffled.
void expect_counts(const Footage& footage, const std::vector<int>& counts) {
    const Clip clip = footage.clip().value_or(Clip());
    ASSERT_EQ(clip.last - clip.first + 1, std::ssize(counts));
    std::vector<int> order = run_of(0, static_cast<int>(counts.size()));
    for (int pass = 0; pass < 3; ++pass) {
        for (const int i : order) ASSERT_EQ(count_in(footage, clip.first + i), counts[i]) << pass;
        std::ranges::reverse(order);
        if (pass == 1) std::ranges::sort(order, {}, [](int i) { return hash_of(i); });
    }
}

class Plates : public testing::Test {
protected:
    void ffmpeg(std::string_view arguments) const { rainshot::ffmpeg(folder, arguments); }
    Footage open(std::string_view name, FootageSettings settings = {},
                 std::optional<FrameRate> rate = {}) const {
        settings.image = folder / name;
        return Footage(settings, colour_override(settings, ocio), rate);
    }
    Clip clip_of(std::string_view name) const { return open(name).clip().value_or(Clip()); }
    std::string refusal(std::string_view name) const {
        return error_from([&] {
            const Footage footage = open(name);
            for (int frame = 1; frame <= footage.clip().value_or(Clip()).last; ++frame)
                footage.picture(frame);
        });
    }

    ScratchFolder folder;
    OcioSettings ocio;
};

TEST_F(Plates, EveryContainerAndGopIsExactInAnyOrder) {
    ffmpeg(
        fmt::format("{0} {1} a.mp4 {1} a.mkv {1}:open-gop=1 open.mp4 {1}:open-gop=1 open.mkv "
                    "{1} -output_ts_offset 7.3 late.mp4 {1} -output_ts_offset 7.3 late.mkv "
                    "{1} -movflags frag_keyframe+empty_moov fragments.mp4 {1} file:take:1.mp4 "
                    "-c:v libx265 -x265-params log-level=none:keyint=12:qp=4:scenecut=0 hevc.mp4 "
                    "-c:v libvpx-vp9 -lossless 1 -g 12 a.webm -c:v prores a.mov -c:v ffv1 a.avi "
                    "-c:v mpeg2video -q:v 1 -bf 2 a.mxf",
                    counter(), b_frames));
    for (const std::string& name : names_in(folder.path())) {
        SCOPED_TRACE(name);
        EXPECT_EQ(clip_of(name).rate, FrameRate());
        expect_counts(open(name), run_of(0, 48));
    }
}

TEST_F(Plates, ATrimmedMovieStartsWhereItWasCut) {
    ffmpeg(fmt::format("{} {} a.mp4", counter(), b_frames));
    ffmpeg("-ss 0.625 -i a.mp4 -c copy trimmed.mp4");
    expect_counts(open("trimmed.mp4", {.first_frame = 1001}), run_of(15, 33));
}

TEST_F(Plates, RoundedTimestampsKeepAnNtscRateAndOneFrameIsAMovie) {
    ffmpeg(fmt::format("{0} {1} a.mkv {1} -frames:v 1 one.mp4", counter("24000/1001"), b_frames));
    EXPECT_EQ(clip_of("a.mkv").rate, FrameRate::parse("23.976"));
    expect_counts(open("a.mkv"), run_of(0, 48));
    expect_counts(open("one.mp4"), {0});
}

TEST_F(Plates, AVariableRateHoldsEachPictureUntilTheNext) {
    const std::string gap =
        fmt::format("-vf 'select=not(between(n\\,10\\,14))' -vsync vfr {}", b_frames);
    ffmpeg(fmt::format("{0} {1} a.mp4 {1} a.mkv", counter(), gap));
    std::vector<int> counts = run_of(0, 48);
    std::fill_n(counts.begin() + 10, 5, 9);
    for (const char* name : {"a.mp4", "a.mkv"}) {
        const Footage footage = open(name);
        expect_counts(footage, counts);
        EXPECT_EQ(footage.identity(10), footage.identity(15));
        EXPECT_NE(footage.identity(15), footage.identity(16));
    }
}

TEST_F(Plates, AMovieKeepsItsSpeedAtAnotherRate) {
    ffmpeg(fmt::format("{} {} a.mp4", counter(), b_frames));
    for (const int rate : {12, 30, 48}) {
        std::vector<int> counts = run_of(0, 2 * rate);
        for (int& count : counts) count = count * 24 / rate;
        expect_counts(open("a.mp4", {}, FrameRate{rate, 1}), counts);
    }
}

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

TEST_F(Plates, DamageIsAnError) {
    ffmpeg(
        fmt::format("-f lavfi -i testsrc2=s=160x120:r=24:d=1 {0} a.mp4 {0} a.mkv {0} -movflags "
                    "faststart fast.mp4 -c:v mjpeg a.avi",
                    b_frames));
    for (const std::string& name : names_in(folder.path())) {
        std::string bytes = bytes_of(folder / name);
        for (const size_t kept : {size_t{40}, bytes.size() / 2, bytes.size() * 49 / 50}) {
            folder.write("cut-" + name, bytes.substr(0, kept));
            testing::internal::CaptureStderr();
            EXPECT_THAT(refusal("cut-" + name), HasSubstr(name + ": ")) << kept;
            EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
        }
        std::fill_n(bytes.begin() + std::ssize(bytes) / 2, bytes.size() / 8, '\0');
        folder.write(name, bytes);
        EXPECT_THAT(refusal(name), HasSubstr("cut short")) << name;
    }
}

TEST_F(Plates, WhatCannotBeReadRightIsRefusedByName) {
    ffmpeg(counter() +
           " a.mp4 a.ts -color_trc log100 log.mp4 -color_primaries film film.mp4 -colorspace ycgco "
           "ycgco.mp4 -c:v png -pix_fmt pal8 palette.mov");
    ffmpeg("-f lavfi -i sine=d=0.1 sound.mp4");
    folder.write("list.mp4", "ffconcat version 1.0\nfile a.mp4\n");
    EXPECT_THAT(refusal("a.ts"), HasSubstr("MPEG-TS"));
    EXPECT_THAT(refusal("log.mp4"), HasSubstr("log100"));
    EXPECT_THAT(refusal("film.mp4"), HasSubstr("primaries film"));
    EXPECT_THAT(refusal("ycgco.mp4"), HasSubstr("matrix ycgco"));
    EXPECT_THAT(refusal("palette.mov"), HasSubstr("pal8"));
    EXPECT_THAT(refusal("sound.mp4"), HasSubstr("no video"));
    EXPECT_THAT(refusal("list.mp4"), HasSubstr("list.mp4: "));
    EXPECT_EQ(count_in(open("log.mp4", {.colour_space = "srgb"}), 1), 0);
}

TEST_F(Plates, EveryMatrixRangeAndLayoutGivesTheSameColour) {
    oiiotool(folder,
             "--pattern constant:color=0.8,0.4,0.2 34x18 3 -d uint8 -o in.tif --resize 1280x18 -o "
             "hd.tif");
    const auto coded = [](std::string_view format, std::string_view matrix, std::string_view tag,
                          std::string_view range) {
        return fmt::format(
            "-vf scale=out_color_matrix={}:out_range={}:flags=accurate_rnd,format={} -colorspace "
            "{} -color_range {} -c:v ffv1 {}-{}.mkv ",
            matrix, range, format, tag, range, format, range);
    };
    ffmpeg("-i in.tif " + coded("yuv420p", "bt709", "bt709", "tv") +
           coded("yuv420p", "bt709", "bt709", "pc") + coded("yuv411p", "bt601", "smpte170m", "tv") +
           coded("yuv422p10", "bt2020", "bt2020nc", "tv") +
           coded("yuv444p12", "bt601", "bt470bg", "pc") +
           coded("yuv444p16", "bt709", "bt709", "tv") +
           "-c:v mjpeg -q:v 1 jpeg.mov -c:v qtrle rgb.mov -c:v png -pix_fmt rgb48be rgb48.mov "
           "-c:v rawvideo -pix_fmt uyvy422 packed.mov -pix_fmt yuv420p -qp 0 untagged-sd.mp4");
    ffmpeg("-i hd.tif -vf scale=out_color_matrix=bt709,format=yuv420p -qp 0 untagged-hd.mp4");
    for (const std::string& name : names_in(folder.path())) {
        const Picture picture = open(name).picture(1);
        EXPECT_FALSE(picture.hdr);
        EXPECT_THAT(display_values(picture, 33, 17), is_colour({0.8F, 0.4F, 0.2F}, 2.0F / 255))
            << name;
    }
}

TEST_F(Plates, ChromaIsInterpolatedFromWhereItSits) {
    const std::string ramp =
        "-f lavfi -i 'color=s=16x16,format={},geq=128:{}:{},trim=end_frame=1' -c:v ffv1 {}";
    ffmpeg(fmt::format(fmt::runtime(ramp), "yuv444p", "100+4*X", "100+4*Y", "full.mkv"));
    ffmpeg(fmt::format(fmt::runtime(ramp), "yuv420p", "100+8*X", "102+8*Y",
                       "-chroma_sample_location left left.mkv"));
    ffmpeg(fmt::format(fmt::runtime(ramp), "yuv420p", "102+8*X", "102+8*Y",
                       "-chroma_sample_location center centre.mkv"));
    for (const char* name : {"left.mkv", "centre.mkv"}) {
        for (const int at : {6, 7}) {
            EXPECT_THAT(display_values(open(name).picture(1), at, at),
                        is_colour(display_values(open("full.mkv").picture(1), at, at), 1e-4F))
                << name;
        }
    }
}

TEST_F(Plates, GreyFillsAllChannelsAndAlphaIsOverBlack) {
    ffmpeg(
        "-f lavfi -i 'color=0xcccccc@0.5:s=16x16:d=0.04,format=rgba' -c:v qtrle a.mov -c:v "
        "prores_ks -pix_fmt yuva444p10 prores.mov "
        "-c:v libvpx-vp9 -pix_fmt yuva420p a.webm -c:v ffv1 -pix_fmt ya8 a.mkv -c:v ffv1 -pix_fmt "
        "gray16 grey.mkv");
    for (const std::string& name : names_in(folder.path())) {
        const float light = srgb_decode(0.8F) / (name == "grey.mkv" ? 1 : 2);
        EXPECT_THAT(colour_at(open(name).picture(1).image, 8, 8),
                    is_colour({light, light, light}, 0.01F))
            << name;
    }
}

TEST_F(Plates, WideGamutAndHdrBecomeLinearRec709) {
    const auto light = [&](std::string_view rgb, std::string_view primaries,
                           std::string_view transfer) {
        oiiotool(folder,
                 fmt::format("--pattern constant:color={} 16x16 3 -d uint16 -o in.tif", rgb));
        ffmpeg(fmt::format(
            "-i in.tif -c:v ffv1 -pix_fmt gbrp16 -color_primaries {} -color_trc {} a.mkv",
            primaries, transfer));
        const Picture picture = open("a.mkv").picture(1);
        EXPECT_EQ(picture.hdr, transfer != "bt709");
        return colour_at(picture.image, 0, 0);
    };
    // The published matrices, on light of 0.6038, 0.1329 and 0.0331.
    EXPECT_THAT(light("0.8,0.4,0.2", "smpte432", "bt709"),
                is_colour({0.7098F, 0.1131F, 0.0140F}, 1e-3F));
    EXPECT_THAT(light("0.8,0.4,0.2", "bt2020", "bt709"),
                is_colour({0.9222F, 0.0750F, 0.0127F}, 1e-3F));
    // BT.2408's levels for diffuse white and a grey card, and for PQ 1000 cd/m2.
    EXPECT_THAT(light("0.75,0.38,1", "bt709", "arib-std-b67"), is_colour({1, 0.18F, 3.77F}, 0.01F));
    EXPECT_THAT(light("0.5807,0.38,0.7518", "bt709", "smpte2084"),
                is_colour({1, 0.128F, 4.926F}, 0.01F));
}

TEST_F(Plates, RotationAndMirroringMatchAPlayer) {
    ffmpeg("-f lavfi -i testsrc2=s=32x16:d=0.04 -c:v qtrle -pix_fmt rgb24 a.mov");
    std::string bytes = bytes_of(folder / "a.mov");
    const size_t matrix = bytes.rfind("tkhd") + 44;
    for (int turn = 0; turn < 8; ++turn) {
        const int x = (turn & 1) != 0 ? -1 : 1;
        const int y = (turn & 2) != 0 ? -1 : 1;
        const auto cells = turn < 4 ? std::array{x, 0, 0, 0, y} : std::array{0, x, 0, y, 0};
        for (size_t i = 0; i < cells.size(); ++i) {
            bytes[matrix + 4 * i] = static_cast<char>(cells[i] < 0 ? -1 : 0);
            bytes[matrix + 4 * i + 1] = static_cast<char>(cells[i]);
        }
        folder.write("turned.mov", bytes);
        ffmpeg("-i turned.mov played.png");
        const Image played = read_picture(folder / "played.png").image;
        ASSERT_THAT(clip_of("turned.mov").size, ElementsAre(played.width(), played.height()));
        EXPECT_TRUE(
            values_of(open("turned.mov").picture(1).image[0]).isApprox(values_of(played[0])))
            << turn;
    }
}

TEST_F(Plates, PixelsAreMadeSquare) {
    ffmpeg(counter() + " -vf setsar=3/2 -qp 4 a.mp4");
    EXPECT_THAT(clip_of("a.mp4").size, ElementsAre(96, 48));
    EXPECT_EQ(count_in(open("a.mp4"), 9), 8);
    oiiotool(
        folder,
        "--pattern constant:color=1,2,3 4x4 3 --attrib:type=float PixelAspectRatio 2 -o f.1.exr");
    EXPECT_THAT(clip_of("f.#.exr").size, ElementsAre(8, 4));
    EXPECT_THAT(colour_at(open("f.#.exr").picture(1).image, 7, 3), is_colour({1, 2, 3}));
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
        EXPECT_THAT(colour_at(read_as("halved").image, 0, 0), is_colour({1.6F, 0.8F, 0}));
        EXPECT_FALSE(read_as("srgb").hdr);
        EXPECT_TRUE(read_as("hlg").hdr);
        EXPECT_TRUE(read_as("halved").hdr);
        EXPECT_THAT(error_from([&] { read_as("sgrb"); }),
                    AllOf(HasSubstr("sgrb"), HasSubstr("display_p3")));
    }
}

}  // namespace
}  // namespace rainshot
