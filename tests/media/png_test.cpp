#include "media/deflate.h"
#include "media/fixtures.h"
#include "media/png_chunk.h"

namespace rainshot {
namespace {

using testing::HasSubstr;

class Pngs : public testing::Test {
protected:
    Image read(std::string_view name) const { return read_picture(folder / name).image; }
    std::string refusal(std::string_view name) const {
        return error_from([&] { read(name); });
    }

    ScratchFolder folder;
};

TEST_F(Pngs, EveryFilterAndLayoutGivesWhatLibpngReadsInterlaced) {
    // Few levels, so that the filter with three neighbours meets ties.
    save(folder / "noise.png", noise_frame(33, 20, 7), {.bit_depth = BitDepth::sixteen});
    for (const char* format : {"gray", "gray16be", "ya8", "rgb24", "rgb48be", "rgba", "rgba64be"}) {
        const auto as = [&](const std::string& name, const std::string& options) {
            return fmt::format(" -pix_fmt {} {} {}.png", format, options, name);
        };
        const std::array filters{"none", "sub", "up", "avg", "paeth", "mixed"};
        std::string arguments = "-i noise.png" + as("interlaced", "-flags +ildct");
        for (const char* filter : filters) arguments += as(filter, fmt::format("-pred {}", filter));
        ffmpeg(folder, arguments);
        for (const std::string filter : filters) {
            EXPECT_EQ(largest_difference(read(filter + ".png"), read("interlaced.png")), 0)
                << format << " " << filter;
        }
    }
}

TEST_F(Pngs, PalettesSingleBitsAndATransparentColourAreExpanded) {
    const std::string white = bytes_of(save(folder / "white.png", {.colour = Image(9, 3, 1)}));
    ffmpeg(folder, "-i white.png -pix_fmt pal8 palette.png -pix_fmt monob bits.png");
    EXPECT_LT(largest_difference(read("palette.png"), Image(9, 3, 1)), 0.03);
    EXPECT_EQ(largest_difference(read("bits.png"), Image(9, 3, 1)), 0);
    const std::string clear = PngChunk{"tRNS", {"\0\xff\0\xff\0\xff", 6}}.bytes();
    folder.write("clear.png", std::string(white).insert(white.find("IDAT") - 4, clear));
    EXPECT_EQ(largest_difference(read("clear.png"), Image(9, 3)), 0);
}

TEST_F(Pngs, RowsThatDoNotFitTheHeaderAreRefused) {
    const std::string sound = bytes_of(save(folder / "a.png", noise_frame(2, 2)));
    const auto refusal_of_rows = [&](const std::vector<uint8_t>& rows) {
        folder.write("a.png", sound.substr(0, sound.find("IDAT") - 4) +
                                  PngChunk{"IDAT", deflated(rows, 1)}.bytes() +
                                  PngChunk{"IEND", ""}.bytes());
        return refusal("a.png");
    };
    EXPECT_THAT(refusal_of_rows(std::vector<uint8_t>(13)), HasSubstr("do not decompress"));
    EXPECT_THAT(refusal_of_rows(std::vector<uint8_t>(15)), HasSubstr("do not decompress"));
    EXPECT_THAT(refusal_of_rows(std::vector<uint8_t>(14, 5)), HasSubstr("unknown filter"));
}

TEST_F(Pngs, DamageInTheMiddleIsRefusedQuietly) {
    std::string bytes = bytes_of(save(folder / "a.png", noise_frame(200, 200)));
    folder.write("a.png", bytes.replace(bytes.size() / 2, 64, 64, '\0'));
    testing::internal::CaptureStderr();
    EXPECT_THAT(refusal("a.png"), HasSubstr("a.png: the picture is damaged"));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_F(Pngs, AreReadAsTheirChunksDeclare) {
    const std::string input = "-f lavfi -i color=0xcc6633:s=8x8:d=0.04,format=rgb24 ";
    ffmpeg(folder, input +
                       "plain.png -vf setparams=color_trc=linear linear.png "
                       "-vf setparams=color_trc=bt470m gamma22.png "
                       "-vf setparams=color_trc=bt709:color_primaries=bt709 video.png "
                       "-vf setparams=color_primaries=bt2020 wide.png");
    const auto light = [&](const char* name) { return colour_at(read(name), 0, 0); };
    EXPECT_THAT(light("linear.png"), is_colour({0.8F, 0.4F, 0.2F}));
    EXPECT_EQ(light("gamma22.png"), light("plain.png"));
    EXPECT_EQ(light("video.png"), light("plain.png"));
    EXPECT_THAT(light("wide.png"), is_colour({0.9222F, 0.0750F, 0.0127F}, 1e-3F));

    // A cICP chunk for Display P3, after the header.
    using namespace std::string_view_literals;
    folder.write(
        "p3.png",
        bytes_of(folder / "linear.png").insert(33, "\0\0\0\4cICP\x0c\x0d\0\1\x6e\x03\xe3\xef"sv));
    EXPECT_THAT(light("p3.png"), is_colour({0.7098F, 0.1131F, 0.0140F}, 1e-3F));
}

}  // namespace
}  // namespace rainshot
