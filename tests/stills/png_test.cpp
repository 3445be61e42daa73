#include "io/files/png_chunk.h"
#include "support/media.h"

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

TEST_F(Pngs, PalettesSingleBitsAndATransparentColourAreExpanded) {
    const std::string white = bytes_of(save(folder / "white.png", {.colour = Image(9, 3, 1)}));
    ffmpeg(folder, "-i white.png -pix_fmt pal8 palette.png -pix_fmt monob bits.png");
    EXPECT_LT(largest_difference(read("palette.png"), Image(9, 3, 1)), 0.03);
    EXPECT_EQ(largest_difference(read("bits.png"), Image(9, 3, 1)), 0);
    const std::string clear = PngChunk{"tRNS", {"\0\xff\0\xff\0\xff", 6}}.bytes();
    folder.write("clear.png", std::string(white).insert(white.find("IDAT") - 4, clear));
    EXPECT_EQ(largest_difference(read("clear.png"), Image(9, 3)), 0);
}

TEST_F(Pngs, TooFewRowsForTheHeaderAreRefused) {
    const std::string tall = bytes_of(save(folder / "tall.png", noise_frame(2, 40)));
    const std::string low = bytes_of(save(folder / "low.png", noise_frame(2, 2)));
    folder.write("a.png", tall.substr(0, tall.find("IDAT") - 4) + low.substr(low.find("IDAT") - 4));
    EXPECT_THAT(refusal("a.png"), HasSubstr("a.png: the picture is damaged"));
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
