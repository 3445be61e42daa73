#include "support/images.h"
#include "support/plates.h"

namespace rainshot {
namespace {

using testing::ElementsAre;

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
           coded("yuv444p12", "bt601", "bt470bg", "pc") + coded("yuv422p", "fcc", "fcc", "tv") +
           coded("yuv444p16", "bt709", "bt709", "tv") +
           coded("yuv444p", "smpte240m", "smpte240m", "tv") +
           "-c:v rawvideo -pix_fmt nv12 nv12.mkv -c:v mjpeg -q:v 1 jpeg.mov -c:v qtrle rgb.mov "
           "-c:v png -pix_fmt rgb48be rgb48.mov "
           "-c:v rawvideo -pix_fmt uyvy422 packed.mov -pix_fmt yuv420p -qp 0 untagged-sd.mp4");
    ffmpeg("-i hd.tif -vf scale=out_color_matrix=bt709,format=yuv420p -qp 0 untagged-hd.mp4");
    for (const std::string& name : names_in(folder.path())) {
        const Picture picture = open(name).picture(1);
        EXPECT_FALSE(picture.hdr);
        EXPECT_THAT(display_values(picture, 33, 17), is_colour({0.8F, 0.4F, 0.2F}, 2.0F / 255))
            << name;
    }
}

TEST_F(Plates, InterlacedFieldsAreBlendedAndProgressiveRowsAreNot) {
    const std::string stripes =
        R"(-f lavfi -i 'color=s=16x16,format=gray,geq=255*mod(Y\,2),trim=end_frame=1,setfield={}' )"
        "-qp 0 {}";
    ffmpeg(fmt::format(fmt::runtime(stripes), "tff", "-flags +ildct+ilme fields.mp4"));
    ffmpeg(fmt::format(fmt::runtime(stripes), "prog", "whole.mp4"));
    const Picture fields = open("fields.mp4").picture(1);
    const Picture whole = open("whole.mp4").picture(1);
    for (int y = 0; y < 16; ++y) {
        EXPECT_NEAR(fields.image[1].at(8, y), 0.5, 1e-4) << y;
        EXPECT_NEAR(whole.image[1].at(8, y), y % 2, 1e-4) << y;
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

TEST_F(Plates, ATallOddFrameHasNoSeams) {
    // Chroma zigzags down the frame, so a row interpolated from the wrong samples would show.
    const std::string input =
        "-f lavfi -i 'color=s=36x600,scale=35:599,format={},"
        "geq=128:100+{}:128,trim=end_frame=1' -c:v ffv1 {}";
    ffmpeg(fmt::format(fmt::runtime(input), "yuv420p", "40*mod(Y\\,2)", "half.mkv"));
    ffmpeg(fmt::format(fmt::runtime(input), "yuv444p",
                       R"geq(if(between(Y\,1\,598)\,10+20*gte(mod(Y\,4)\,2)))geq", "full.mkv"));
    const Image half = open("half.mkv").picture(1).image;
    ASSERT_EQ(half.height(), 599);
    EXPECT_LT(largest_difference(half, open("full.mkv").picture(1).image), 1e-4F);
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
    // Film has a white of its own, which is adapted to ours.
    EXPECT_THAT(light("0.8,0.8,0.8", "film", "bt709"),
                is_colour({0.6038F, 0.6038F, 0.6038F}, 1e-3F));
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
    EXPECT_EQ(open("a.mp4").picture(9).image.width(), 96);
    EXPECT_EQ(count_in(open("a.mp4"), 9), 8);
    oiiotool(
        folder,
        "--pattern constant:color=1,2,3 4x4 3 --attrib:type=float PixelAspectRatio 2 -o f.1.exr");
    EXPECT_THAT(clip_of("f.#.exr").size, ElementsAre(8, 4));
    EXPECT_THAT(colour_at(open("f.#.exr").picture(1).image, 7, 3), is_colour({1, 2, 3}));
}

}  // namespace
}  // namespace rainshot
