#include <hwy/targets.h>

#include "io/stills/half.h"
#include "io/stills/picture_file.h"
#include "support/media.h"

namespace rainshot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Every sample of a file, as it is stored.
template <class Sample>
std::vector<Sample> samples_in(const std::filesystem::path& path) {
    const PictureFile file(path);
    const PictureLayout& layout = file.layout();
    EXPECT_EQ(layout.pixel_bytes(), layout.channels * sizeof(Sample));
    const size_t count = layout.row_bytes() / sizeof(Sample);
    std::vector<Sample> all(count * layout.height);
    file.read_rows([&](int y, const void* row) {
        std::copy_n(static_cast<const Sample*>(row), count, &all[y * count]);
    });
    return all;
}

class Writing : public testing::Test {
protected:
    float round_trip_error(std::string_view name, const Frame& frame,
                           const OutputSettings& settings = {}) const {
        return largest_difference(frame.colour,
                                  read_picture(save(folder / name, frame, settings)).image);
    }

    ScratchFolder folder;
};

TEST_F(Writing, PngAndTiffReturnDisplayValuesUnchanged) {
    OutputSettings deep;
    deep.bit_depth = BitDepth::sixteen;
    for (const char* name : {"a.png", "a.tif", "a.TIFF"}) {
        EXPECT_EQ(round_trip_error(name, noise_frame(37, 21)), 0) << name;
        EXPECT_EQ(round_trip_error(name, noise_frame(37, 21, 65535), deep), 0) << name;
    }
}

TEST_F(Writing, JpegIsCloseAndItsQualitySetsItsSize) {
    const Frame ramp =
        frame_of(37, 21, [](int x, int y, int c) { return 0.1 + (x + c * y) / 400.; });
    EXPECT_LT(round_trip_error("a.jpeg", ramp), 0.015);

    OutputSettings rough;
    rough.jpeg_quality = 20;
    EXPECT_LT(2 * file_size(save(folder / "rough.jpg", noise_frame(64, 64), rough)),
              file_size(save(folder / "fine.jpg", noise_frame(64, 64))));
}

TEST_F(Writing, HighlightsFollowTheFrameUnlessTheSettingSaysOtherwise) {
    const auto white_rolls_off = [&](bool frame_asks, Highlights highlights) {
        Frame frame = frame_of(2, 2, [](int, int, int) { return 1; });
        frame.roll_off = frame_asks;
        OutputSettings settings;
        settings.highlights = highlights;
        return round_trip_error("a.png", frame, settings) > 0.1;
    };
    EXPECT_TRUE(white_rolls_off(true, Highlights::automatic));
    EXPECT_FALSE(white_rolls_off(false, Highlights::automatic));
    EXPECT_TRUE(white_rolls_off(false, Highlights::roll_off));
    EXPECT_FALSE(white_rolls_off(true, Highlights::clip));
}

TEST_F(Writing, ExrKeepsSceneLightUpToTheLargestHalf) {
    EXPECT_LT(round_trip_error("a.exr", noise_frame(37, 21)), 0x1p-11);

    Frame frame = frame_of(1, 1, [](int, int, int c) { return Colour{40, 1e5F, NAN}[c]; });
    frame.roll_off = true;
    save(folder / "bright.exr", frame);
    // The stored bits are compared, since read_picture would itself repair infinity and NaN.
    EXPECT_THAT(samples_in<uint16_t>(folder / "bright.exr"), ElementsAre(0x5100, 0x7bff, 0));
}

TEST_F(Writing, ExrPassesAreChannelsInHalfOrFullFloat) {
    Frame frame = noise_frame(20, 20);
    frame.passes = {{Pass::mask, {Plane(20, 20, 0.3F)}}, {Pass::id, {Plane(20, 20, 16777215)}}};
    EXPECT_LT(round_trip_error("a.exr", frame), 0x1p-11);
    oiiotool(folder, "a.exr --ch R=mask.Y,G=id.Y,B=0 -d float -o passes.exr");
    EXPECT_THAT(colour_at(read_picture(folder / "passes.exr").image, 19, 19),
                ElementsAre(1229 / 4096.0F, 16777215, 0));
}

TEST_F(Writing, DataPassesSkipTheDisplayTransformAndLightPassesDoNot) {
    const auto flat = [](std::initializer_list<float> values) {
        std::vector<Plane> planes;
        for (const float value : values) planes.emplace_back(20, 20, value);
        return planes;
    };
    Frame frame = noise_frame(20, 20);
    frame.roll_off = true;
    frame.passes = {{Pass::mask, flat({0.302F})},
                    {Pass::id, flat({0xfe0180})},
                    {Pass::normal, flat({-1, 0.2F, 1})},
                    {Pass::dry, flat({1, 1, 1})},
                    {Pass::water, flat({0.2F, 0, 0, 0.4F})},
                    {Pass::stmap, flat({0.123456F, 2, 0})}};
    const auto saved = [&](const char* name, Pass pass, const OutputSettings& settings = {}) {
        return save(folder / name, frame, settings, 1, {}, pass);
    };
    const auto every_pixel = []<class Sample>(std::initializer_list<Sample> pixel) {
        std::vector<Sample> all;
        for (int i = 0; i < 20 * 20; ++i) all.insert(all.end(), pixel);
        return all;
    };
    using Bytes = std::initializer_list<uint8_t>;
    const auto bytes_in = samples_in<uint8_t>;
    const OutputSettings deep{.bit_depth = BitDepth::sixteen};
    for (const char* name : {"a.png", "a.tif"}) {
        SCOPED_TRACE(name);
        EXPECT_EQ(bytes_in(saved(name, Pass::mask)), every_pixel(Bytes{77}));
        EXPECT_EQ(samples_in<uint16_t>(saved(name, Pass::mask, deep)),
                  every_pixel({uint16_t{19792}}));
        EXPECT_EQ(bytes_in(saved(name, Pass::id, deep)), every_pixel(Bytes{0xfe, 0x01, 0x80}));
        EXPECT_EQ(bytes_in(saved(name, Pass::normal)), every_pixel(Bytes{0, 153, 255}));
        EXPECT_NEAR(bytes_in(saved(name, Pass::dry))[0], 225, 1);
        EXPECT_EQ(bytes_in(saved(name, Pass::water))[3], 102);
    }
    EXPECT_EQ(bytes_in(saved("a.jpg", Pass::mask)), every_pixel(Bytes{77}));
    EXPECT_EQ(samples_in<float>(saved("a.exr", Pass::stmap)), every_pixel({0.123456F, 2.0F, 0.0F}));
}

TEST_F(Writing, LibpngReadsOurPngsAsLibtiffDoesOurTiffs) {
    // Large enough for several chunks.
    Frame frame = noise_frame(701, 600, 65535);
    for (const bool alpha : {false, true}) {
        if (alpha) frame.alpha = frame.colour[1];
        for (const BitDepth depth : {BitDepth::eight, BitDepth::sixteen}) {
            save(folder / "a.png", frame, {.bit_depth = depth});
            save(folder / "a.tif", frame, {.bit_depth = depth});
            oiiotool(folder, "--no-autopremult a.png a.tif --fail 0 --diff >/dev/null");
        }
    }
}

TEST_F(Writing, ExrAndTiffDoNotRecordTheTimeOfDay) {
    for (const char* name : {"a.exr", "a.tif"}) {
        const std::string bytes = bytes_of(save(folder / name, noise_frame(8, 8)));
        EXPECT_THAT(bytes, HasSubstr("2000:01:01 00:00:00"));
        EXPECT_EQ(bytes_of(save(folder / name, noise_frame(8, 8))), bytes);
    }
}

TEST(Halves, AreFiniteOnEveryTarget) {
    const std::array<float, tile_size> values{1, -2.5F, 0x1p-24F, 1e5F, -INFINITY, NAN};
    for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        std::array<uint16_t, tile_size> halves{};
        to_halves(values.data(), 6, halves.data());
        EXPECT_EQ(halves, (decltype(halves){0x3c00, 0xc100, 1, 0x7bff, 0xfbff, 0}))
            << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace rainshot
