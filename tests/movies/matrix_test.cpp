// Movies as people have them, against what the ffmpeg command makes of them.
#include "base/core/text.h"
#include "support/plates.h"

namespace rainshot {
namespace {

using testing::HasSubstr;

constexpr int width = 64;
constexpr int height = 48;
constexpr const char* h264 = "-c:v libx264 -x264-params keyint=8:bframes=3:b-adapt=0:scenecut=0";
constexpr const char* hevc =
    "-c:v libx265 -x265-params log-level=none:pools=none:keyint=8:bframes=2:b-adapt=0:scenecut=0";

/// Grey, so that no colour is clipped, and moving, so that a wrong reference shows.
std::string moving(std::string_view rate = "25", int frames = 30) {
    return fmt::format(
        "-f lavfi -i 'color=s={}x{}:r={},geq=126+50*sin((X+2*N)/5)+40*sin((Y-N)/3):128:128,"
        "trim=end_frame={}'",
        width, height, rate, frames);
}

class OrdinaryMovies : public Plates {
protected:
    /// Reads in order, and then from every start with the frame after it.
    void expect_as_played(const std::string& name, const std::string& played_from = {},
                          bool rgb = false) {
        SCOPED_TRACE(name);
        ffmpeg(fmt::format("-v fatal -i {} -vsync passthrough -vf {} -f rawvideo '{}'",
                           played_from.empty() ? name : played_from,
                           rgb ? "format=rgb24,extractplanes=g" : "extractplanes=y",
                           (played_ / "codes").string()));
        const std::string codes = bytes_of(played_ / "codes");
        const int count = static_cast<int>(codes.size()) / (width * height);
        ASSERT_GT(count, 1);
        std::vector<int> order = run_of(0, count);
        for (int start = count - 2; start >= 0; --start)
            order.insert(order.end(), {start, start + 1});
        for (int start = 0; start < count; start += 13) order.push_back(start);
        const Footage footage = open(name);
        ASSERT_EQ(footage.clip().value_or(Clip()).last, count);
        for (const int index : order) {
            const Picture picture = footage.picture(index + 1);
            for (int i = 0; i < width * height; ++i) {
                const auto [r, g, b] = display_values(picture, i % width, i / width);
                ASSERT_EQ(
                    std::lround(rgb ? 255 * g : 16 + 219 * (0.299 * r + 0.587 * g + 0.114 * b)),
                    static_cast<uint8_t>(codes[index * width * height + i]))
                    << "picture " << index;
            }
        }
    }

    /// Replaces the edit list of a movie that ffmpeg wrote with pairs of milliseconds and ticks.
    void set_edits(const std::string& name, const std::vector<std::array<int, 2>>& edits) {
        const auto word = [](size_t value) {
            return std::string{static_cast<char>(value >> 24), static_cast<char>(value >> 16),
                               static_cast<char>(value >> 8), static_cast<char>(value)};
        };
        std::string bytes = bytes_of(folder / name);
        std::string list = word(edits.size());
        for (const auto [length, start] : edits) list += word(length) + word(start) + word(1 << 16);
        bytes.replace(bytes.rfind("elst") + 8, 16, list);
        for (const char* box : {"moov", "trak", "edts", "elst"}) {
            const size_t at = bytes.rfind(box) - 4;
            size_t size = 0;
            for (int i = 0; i < 4; ++i) size = size << 8 | static_cast<uint8_t>(bytes[at + i]);
            bytes.replace(at, 4, word(size + list.size() - 16));
        }
        folder.write(name, bytes);
    }

    std::string error_on_opening(std::string_view name) const {
        return error_from([&] { open(name); });
    }

private:
    ScratchFolder played_;
};

TEST_F(OrdinaryMovies, EveryCodecInEveryContainerIsAsFfmpegPlaysIt) {
    const std::vector<std::array<std::string, 3>> codecs{
        {"h264", h264, "mp4 mkv ts m2ts avi mxf flv mpg h264"},
        {"open", h264 + std::string(":open-gop=1"), "mov ts avi"},
        {"refresh", "-c:v libx264 -x264-params keyint=8:intra-refresh=1:bframes=0", "mp4 mkv ts"},
        {"hevc", hevc, "mp4 mkv ts hevc"},
        {"mpeg2", "-c:v mpeg2video -g 9 -bf 2", "mov ts vob mxf avi"},
        {"mpeg4", "-c:v mpeg4 -g 9 -bf 2", "mp4 avi"},
        {"packed", "-c:v libxvid -g 9 -bf 2", "avi"},
        {"vp9", "-c:v libvpx-vp9 -g 8", "webm"},
        {"av1", "-c:v libaom-av1 -cpu-used 8 -g 8", "mp4"},
        {"wmv", "-c:v wmv2 -g 8", "wmv"}};
    std::string outputs;
    for (const auto& [name, options, containers] : codecs) {
        for (const auto container : split(containers, ' '))
            outputs += fmt::format(" {} {}.{}", options, name, container);
    }
    ffmpeg(moving() + outputs);
    for (const std::string& name : names_in(folder.path())) {
        expect_as_played(name);
        EXPECT_EQ(clip_of(name).rate, FrameRate::parse("25")) << name;
    }
}

TEST_F(OrdinaryMovies, EveryRateSurvivesARoundedClock) {
    for (const char* rate :
         {"24000/1001", "30000/1001", "60000/1001", "60", "120000/1001", "25/2"}) {
        ffmpeg(fmt::format("{0} {1} a.mkv {1} a.ts {1} a.avi", moving(rate, 12),
                           fmt::format("{} -r {}", h264, rate)));
        for (const char* name : {"a.mkv", "a.ts", "a.avi"})
            EXPECT_EQ(clip_of(name).rate, FrameRate::parse(rate)) << name;
        expect_as_played("a.mkv");
    }
}

TEST_F(OrdinaryMovies, EditsCutRepeatAndReorder) {
    // A frame is 40 ms and 512 ticks, and the first is at 1024.
    for (const std::vector<std::array<int, 2>>& edits :
         {std::vector<std::array<int, 2>>{{400, 2560}},
          {{400, 1024}, {400, 10752}},
          {{400, 10752}, {400, 2048}},
          {{400, 1024}, {400, 1024}}}) {
        ffmpeg(fmt::format("{} {} a.mov", moving(), h264));
        set_edits("a.mov", edits);
        expect_as_played("a.mov");
    }
}

TEST_F(OrdinaryMovies, AStreamMayBeJoinedOrBeginAnywhere) {
    ffmpeg(fmt::format(
        "{0} {1} a.ts {2} -f segment -segment_time 0.3 open%d.ts "
        "{2}:open-gop=0:radl=2 -f segment -segment_time 0.3 leading%d.ts "
        "-c:v mpeg2video -g 9 -bf 2 -f segment -segment_time 0.3 mpeg%d.ts {1} raw.h264",
        moving(), h264, hevc));
    run_in(folder, "cat a.ts a.ts > joined.ts");
    ffmpeg("-i a.ts -ss 0.1 -c copy -copyinkf late.ts");
    ffmpeg("-v fatal -i raw.h264 -c copy blind.mp4");
    for (const char* name :
         {"joined.ts", "late.ts", "open1.ts", "leading1.ts", "mpeg1.ts", "blind.mp4"})
        expect_as_played(name);
}

TEST_F(OrdinaryMovies, HiddenFramesAreNotCounted) {
    const std::string encode =
        moving("24", 48) + " -c:v libvpx -auto-alt-ref 1 -lag-in-frames 16 -b:v 50k";
    ffmpeg(encode + " -pass 1 -f null -");
    ffmpeg(encode + " -pass 2 a.webm");
    run_in(folder,
           "test $(ffprobe -v error -show_entries packet=size -of csv a.webm | wc -l) -gt 48");
    expect_as_played("a.webm");
}

TEST_F(OrdinaryMovies, AnimationsAndPalettesAreAsPlayedAndOneFrameIsAStill) {
    ffmpeg(moving() +
           " a.gif -pix_fmt rgb24 -f apng a.png -c:v png -pix_fmt pal8 palette.mov "
           "-c:v rawvideo -pix_fmt pal8 raw.avi -c:v png -pix_fmt monob mono.mov "
           "-frames:v 1 one.gif -frames:v 1 one.png -frames:v 1 -cpu-used 8 one.avif");
    ffmpeg("-i a.png -c:v libwebp_anim -lossless 1 -pix_fmt bgra a.webp");
    for (const char* name : {"a.gif", "a.png", "palette.mov", "raw.avi", "mono.mov"})
        expect_as_played(name, name, true);
    expect_as_played("a.webp", "a.png", true);
    for (const char* name : {"a.gif", "a.png", "a.webp"})
        EXPECT_EQ(clip_of(name).rate, FrameRate::parse("25")) << name;
    for (const char* name : {"one.gif", "one.png", "one.avif"})
        EXPECT_FALSE(open(name).clip()) << name;
}

TEST_F(OrdinaryMovies, ACutIsRefusedOnOpening) {
    ffmpeg(
        fmt::format("{0} {1} a.ts {1} a.avi {1} a.flv -c:v prores a.mxf a.gif -f apng a.png "
                    "-c:v libwebp_anim a.webp -c:v mpeg2video -q:v 1 a.vob",
                    moving(), h264));
    for (const std::string& name : names_in(folder.path())) {
        const std::string bytes = bytes_of(folder / name);
        // A transport stream shows a cut only if it falls within a picture.
        const size_t kept = name == "a.ts" ? 188 * 8 : bytes.size() * 2 / 3;
        folder.write("cut-" + name, bytes.substr(0, kept));
        EXPECT_THAT(error_on_opening("cut-" + name), HasSubstr("cut short")) << name;
    }
    const std::string bytes = bytes_of(folder / "a.mxf");
    folder.write("between.mxf",
                 bytes.substr(0, bytes.find("\x06\x0e\x2b\x34\x02\x05", bytes.size() / 2)));
    EXPECT_THAT(error_on_opening("between.mxf"), HasSubstr("cut short"));
}

TEST_F(OrdinaryMovies, DolbyVisionFiveIsRefusedInAnyContainer) {
    ffmpeg(fmt::format("{} {} a.mp4", moving("25", 2), hevc));
    // The record of profile 5 takes the place of two boxes that are not needed.
    std::string bytes = bytes_of(folder / "a.mp4");
    const size_t box = bytes.rfind("pasp") - 4;
    ASSERT_EQ(bytes.substr(box + 20, 4), "btrt");
    std::string record(
        "\0\0\0\x24"
        "dvcC\x01\0\x0a\x0d",
        12);
    record.resize(36);
    folder.write("five.mp4", bytes.replace(box, record.size(), record));
    ffmpeg("-i five.mp4 -c copy five.mkv");
    for (const char* name : {"five.mp4", "five.mkv"})
        EXPECT_THAT(error_on_opening(name), HasSubstr("Dolby Vision")) << name;
}

TEST_F(OrdinaryMovies, OddTagsLimitedRgbAndFloatsGiveTheirColours) {
    ffmpeg("-f lavfi -i testsrc2=s=64x48:d=0.04 a.mp4");
    ffmpeg(
        "-i a.mp4 -c copy -bsf:v h264_metadata=colour_primaries=3:transfer_characteristics=3:"
        "matrix_coefficients=3 reserved.mp4 -c copy -bsf:v "
        "h264_metadata=transfer_characteristics=11 xvycc.mp4");
    for (const char* name : {"reserved.mp4", "xvycc.mp4"}) {
        EXPECT_EQ(largest_difference(open(name).picture(1).image, open("a.mp4").picture(1).image),
                  0);
    }

    oiiotool(folder,
             "--pattern constant:color=0.0627,0.9216,0.0627 16x16 3 -d uint8 -o in.tif "
             "--pattern constant:color=4,0.5,-0.25 16x16 3 -d float -o in.exr");
    ffmpeg("-i in.tif -c:v ffv1 -color_range tv limited.mkv");
    EXPECT_THAT(display_values(open("limited.mkv").picture(1)), is_colour({0, 1, 0}, 1e-4F));
    ffmpeg("-i in.exr -c:v exr floats.mov");
    const Picture floats = open("floats.mov").picture(1);
    EXPECT_TRUE(floats.hdr);
    EXPECT_THAT(colour_at(floats.image, 8, 8), is_colour({4, 0.5F, -0.25F}));
}

TEST_F(OrdinaryMovies, AlphaIsKeptUnlessOpaque) {
    ffmpeg(
        "-f lavfi -i 'color=s=32x16:d=0.08,format=rgba,geq=r=9*N:g=0:b=0:a=255*lt(X\\,16)' "
        "-c:v prores_ks -pix_fmt yuva444p10 a.mov -c:v libvpx-vp9 -lossless 1 -pix_fmt yuva420p "
        "a.webm "
        "-f apng a.png -vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse' a.gif "
        "-c:v libwebp_anim -lossless 1 a.webp");
    for (const std::string& name : names_in(folder.path())) {
        const Plane alpha = open(name).picture(2).alpha;
        ASSERT_FALSE(alpha.empty()) << name;
        EXPECT_NEAR(alpha.at(4, 8), 1, 0.01) << name;
        EXPECT_NEAR(alpha.at(28, 8), 0, 0.01) << name;
    }
    ffmpeg(moving() + " opaque.gif");
    EXPECT_TRUE(open("opaque.gif").picture(2).alpha.empty());
}

TEST_F(OrdinaryMovies, EachFrameHasItsTimecodeAndTheMoviesTags) {
    ffmpeg(moving() +
           " -timecode 03:00:05:06 -metadata:s:v reel_name=A001 -metadata title=Rain a.mov");
    const Metadata metadata = open("a.mov").picture(21).metadata;
    EXPECT_EQ(metadata.timecode, (Timecode{3, 0, 6, 1}));
    EXPECT_EQ(metadata.reel, "A001");
    EXPECT_THAT(metadata.attributes, testing::ElementsAre(Attribute{"title", "Rain"}));

    ffmpeg(fmt::format("{0} {1} drop.mov {1} drop.mxf {1} drop.mkv", moving("30000/1001"),
                       "-timecode '00:00:59;28'"));
    for (const char* name : {"drop.mov", "drop.mxf", "drop.mkv"}) {
        EXPECT_EQ(open(name).picture(2).metadata.timecode, (Timecode{0, 0, 59, 29, true})) << name;
        EXPECT_EQ(open(name).picture(3).metadata.timecode, (Timecode{0, 1, 0, 2, true})) << name;
    }
}

}  // namespace
}  // namespace rainshot
