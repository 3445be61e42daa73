#include <sys/resource.h>

#include <csignal>

#include "io/stills/picture_file.h"
#include "io/tables/drop_table.h"
#include "media/fixtures.h"

namespace rainshot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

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

/// While it lives, writes fail as they do on a full disk.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FileSizeLimit(const FileSizeLimit&) = delete;
    FileSizeLimit& operator=(const FileSizeLimit&) = delete;
    ~FileSizeLimit() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit before_{};
};

class Sinks : public testing::Test {
protected:
    float round_trip_error(std::string_view name, const Frame& frame,
                           const OutputSettings& settings = {}) const {
        return largest_difference(frame.colour,
                                  read_picture(save(folder / name, frame, settings)).image);
    }
    std::string refusal(std::string_view name,
                        const Delivery& delivery = delivery_of(16, 16)) const {
        return error_from([&] { open_sink(folder / name, delivery, {}); });
    }

    ScratchFolder folder;
};

TEST_F(Sinks, PngAndTiffReturnDisplayValuesUnchanged) {
    OutputSettings deep;
    deep.bit_depth = BitDepth::sixteen;
    for (const char* name : {"a.png", "a.tif", "a.TIFF"}) {
        EXPECT_EQ(round_trip_error(name, noise_frame(37, 21)), 0) << name;
        EXPECT_EQ(round_trip_error(name, noise_frame(37, 21, 65535), deep), 0) << name;
    }
}

TEST_F(Sinks, JpegIsCloseAndItsQualitySetsItsSize) {
    const Frame ramp =
        frame_of(37, 21, [](int x, int y, int c) { return 0.1 + (x + c * y) / 400.; });
    EXPECT_LT(round_trip_error("a.jpeg", ramp), 0.015);

    OutputSettings rough;
    rough.jpeg_quality = 20;
    EXPECT_LT(2 * file_size(save(folder / "rough.jpg", noise_frame(64, 64), rough)),
              file_size(save(folder / "fine.jpg", noise_frame(64, 64))));
}

TEST_F(Sinks, HighlightsFollowTheFrameUnlessTheSettingSaysOtherwise) {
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

TEST_F(Sinks, ExrKeepsSceneLightUpToTheLargestHalf) {
    EXPECT_LT(round_trip_error("a.exr", noise_frame(37, 21)), 0x1p-11);

    Frame frame = frame_of(1, 1, [](int, int, int c) { return Colour{40, 1e5F, NAN}[c]; });
    frame.roll_off = true;
    save(folder / "bright.exr", frame);
    // Halved first, as reading would turn an infinity into the largest half too.
    oiiotool(folder, "bright.exr --mulc 0.5 -d float -o halved.exr");
    EXPECT_THAT(colour_at(read_picture(folder / "halved.exr").image, 0, 0),
                ElementsAre(20, 32752, 0));
}

TEST_F(Sinks, ExrPassesAreChannelsInHalfOrFullFloat) {
    Frame frame = noise_frame(20, 20);
    frame.passes = {{Pass::mask, {Plane(20, 20, 0.3F)}}, {Pass::id, {Plane(20, 20, 16777215)}}};
    EXPECT_LT(round_trip_error("a.exr", frame), 0x1p-11);
    oiiotool(folder, "a.exr --ch R=mask.Y,G=id.Y,B=0 -d float -o passes.exr");
    EXPECT_THAT(colour_at(read_picture(folder / "passes.exr").image, 19, 19),
                ElementsAre(1229 / 4096.0F, 16777215, 0));
}

TEST_F(Sinks, DataPassesSkipTheDisplayTransformAndLightPassesDoNot) {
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

TEST_F(Sinks, LibpngReadsOurPngsAsLibtiffDoesOurTiffs) {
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

TEST_F(Sinks, AFormatThatWouldSpoilAPassIsRefused) {
    const auto refused = [&](const char* name, Pass pass) {
        return error_from([&] { open_sink(folder / name, delivery_of(16, 16), {}, pass); });
    };
    EXPECT_THAT(refused("a.png", Pass::stmap), testing::EndsWith("the stmap pass; use .exr"));
    EXPECT_THAT(refused("a.mp4", Pass::id), HasSubstr("use .exr .png .tif"));
    EXPECT_THAT(refused("a.jpg", Pass::normal), HasSubstr("use .exr .png .tif"));
    EXPECT_THAT(refused("a.csv", Pass::mask), HasSubstr("use .mp4"));
}

TEST_F(Sinks, ExrAndTiffDoNotRecordTheTimeOfDay) {
    for (const char* name : {"a.exr", "a.tif"}) {
        const std::string bytes = bytes_of(save(folder / name, noise_frame(8, 8)));
        EXPECT_THAT(bytes, HasSubstr("2000:01:01 00:00:00"));
        EXPECT_EQ(bytes_of(save(folder / name, noise_frame(8, 8))), bytes);
    }
}

TEST_F(Sinks, CsvHoldsTheDropsAndNeedsNoPixels) {
    Frame frame;
    frame.drops = {{.x = 0.01, .y = -0.02, .radius = 0.001, .contact_angle = 1, .id = 7}};
    EXPECT_EQ(bytes_of(save(folder / "a.csv", frame)), drop_table_text(frame.drops));
    EXPECT_EQ(content_of("a.CSV"), Content::drops);
    EXPECT_EQ(content_of("a.mov"), Content::pixels);
}

TEST_F(Sinks, PlaceholdersBecomeFrameNumbersInNewFolders) {
    for (const char* name : {"a/b/f.####.png", "a/b/g%03d.png", "a/b/h%d.png"}) {
        save(folder / name, noise_frame(2, 2), {}, 2);
    }
    save(folder / "a/b/take #2, 100%done.png", noise_frame(2, 2));
    EXPECT_THAT(names_in(folder / "a/b"),
                ElementsAre("f.0001.png", "f.0002.png", "g001.png", "g002.png", "h1.png", "h2.png",
                            "take #2, 100%done.png"));
}

TEST_F(Sinks, WhatCannotWorkIsRefusedOnOpening) {
    EXPECT_THAT(refusal("a.gif"), HasSubstr("one of .mp4 .mov .exr"));
    EXPECT_THAT(refusal("a.png", delivery_of(16, 16, 2)), HasSubstr("as in a.####.png"));
    EXPECT_THAT(refusal("a.##.##.png"), HasSubstr("two places"));
    EXPECT_THAT(refusal("a.####.mp4"), HasSubstr("a movie is one file"));
    EXPECT_THAT(refusal("a.mp4", delivery_of(912, 513)), HasSubstr("912x514 works"));
    EXPECT_THAT(refusal("a.mov", delivery_of(20000, 2)), HasSubstr("at most 16384"));
    EXPECT_THAT(refusal("a.jpg", delivery_of(2, 70000)), HasSubstr("at most 65500"));
    EXPECT_THAT(refusal(std::string(300, 'a') + ".png"), HasSubstr("too long"));
    EXPECT_THAT(names_in(folder.path()), IsEmpty());

    folder.write("taken.png/file", "");
    EXPECT_THAT(refusal("taken.png"), HasSubstr("it is a folder"));
    EXPECT_THAT(refusal("taken.png/file/a.exr"), HasSubstr("a.exr: cannot write"));
    EXPECT_THAT(refusal("taken.png/file/a.mp4"), HasSubstr("a.mp4: cannot write"));
}

TEST_F(Sinks, AFailedWriteIsReportedAndLeavesTheEarlierFileAlone) {
    Frame frame = noise_frame(64, 64);
    frame.drops.resize(100);
    for (const char* name : {"a.exr", "a.png", "a.jpg", "a.tif", "a.csv", "a.mp4", "a.mov"}) {
        const ScratchFolder own;
        const size_t size = file_size(save(own / name, frame));
        for (const size_t room : {size_t{10}, size / 2, size - 1}) {
            const auto path = own.write(name, "earlier");
            const std::string error = error_from([&] {
                const FileSizeLimit limit(room);
                save(path, frame);
            });
            EXPECT_THAT(error, HasSubstr(path.string() + ": cannot write")) << room;
            EXPECT_THAT(names_in(own.path()), ElementsAre(name));
            EXPECT_TRUE(bytes_of(path) == "earlier") << name;
        }
    }
}

}  // namespace
}  // namespace rainshot
