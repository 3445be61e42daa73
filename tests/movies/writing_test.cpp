#include "base/core/text.h"
#include "io/movies/libav.h"
#include "support/media.h"

namespace rainshot {
namespace {

using testing::HasSubstr;

/// A movie as a player finds it.
struct Movie {
    std::unique_ptr<AVFormatContext, AvFree<avformat_close_input>> container;
    std::vector<FrameHandle> frames;

    explicit Movie(const std::filesystem::path& path) {
        AVFormatContext* opened = nullptr;
        check(avformat_open_input(&opened, ("file:" + path.string()).c_str(), nullptr, nullptr));
        container.reset(opened);
        check(avformat_find_stream_info(opened, nullptr));
        const CodecHandle decoder(
            avcodec_alloc_context3(avcodec_find_decoder(stream().codecpar->codec_id)));
        check(avcodec_parameters_to_context(decoder.get(), stream().codecpar));
        check(avcodec_open2(decoder.get(), nullptr, nullptr));

        const PacketHandle packet(av_packet_alloc());
        for (bool more = true; more; av_packet_unref(packet.get())) {
            more = av_read_frame(opened, packet.get()) >= 0;
            check(avcodec_send_packet(decoder.get(), more ? packet.get() : nullptr));
            do {
                frames.emplace_back(av_frame_alloc());
            } while (avcodec_receive_frame(decoder.get(), frames.back().get()) >= 0);
            frames.pop_back();
        }
    }

    const AVStream& stream() const { return *container->streams[0]; }

    /// In 8-bit steps.
    Colour yuv(int index, int x, int y) const {
        const AVFrame& frame = *frames[index];
        const auto& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
        const auto sample = [&](int plane, int column, int row) {
            uint16_t code = 0;
            av_read_image_line(&code, const_cast<const uint8_t**>(frame.data), frame.linesize,
                               &format, column, row, plane, 1, 0);
            return std::ldexp(static_cast<float>(code), 8 - format.comp[plane].depth);
        };
        const int column = x / (format.log2_chroma_w + 1);
        const int row = y / (format.log2_chroma_h + 1);
        return {sample(0, x, y), sample(1, column, row), sample(2, column, row)};
    }

    static void check(int status) {
        if (status < 0) throw Error("cannot decode the movie");
    }
};

class Movies : public testing::Test {
protected:
    ScratchFolder folder;
};

class EveryCodec : public Movies, public testing::WithParamInterface<Codec> {
protected:
    std::vector<std::string> names() const {
        return {"a" + std::string(movie_extension(settings.codec)), "take:1.MOV"};
    }

    OutputSettings settings{.codec = GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Movies, EveryCodec,
                         testing::Values(Codec::h264, Codec::hevc, Codec::prores_hq,
                                         Codec::prores_4444),
                         [](const auto& codec) { return std::string(name_of(codec.param)); });

TEST_P(EveryCodec, CountRateAndDurationAreExact) {
    for (const std::string& name : names()) {
        for (const FrameRate rate : {FrameRate{24, 1}, FrameRate{24000, 1001}, FrameRate{25, 2}}) {
            for (const int count : {1, 2, 49}) {
                SCOPED_TRACE(fmt::format("{} frames of {} at {}", count, name, rate.text()));
                const Movie movie(save(folder / name, noise_frame(66, 70), settings, count, rate));
                const AVStream& stream = movie.stream();
                const AVRational period{rate.denominator, rate.numerator};
                ASSERT_EQ(movie.frames.size(), count);
                EXPECT_EQ(av_cmp_q(stream.avg_frame_rate, av_inv_q(period)), 0);
                EXPECT_EQ(av_compare_ts(stream.duration, stream.time_base, count, period), 0);
                for (int i = 0; i < count; ++i) {
                    EXPECT_EQ(av_compare_ts(movie.frames[i]->pts, stream.time_base, i, period), 0);
                }
            }
        }
    }
}

TEST_P(EveryCodec, IsTaggedBt709InBothLayersAndStartsFast) {
    for (const std::string& name : names()) {
        const auto path = save(folder / name, noise_frame(66, 70), settings, 3);
        const Movie movie(path);
        const AVFrame& frame = *movie.frames.at(0);
        EXPECT_EQ(frame.width, 66);
        EXPECT_EQ(frame.height, 70);
        EXPECT_EQ(frame.format == AV_PIX_FMT_YUV420P, settings.codec == Codec::h264);
        EXPECT_EQ(frame.colorspace, AVCOL_SPC_BT709);
        EXPECT_EQ(frame.color_primaries, AVCOL_PRI_BT709);
        EXPECT_EQ(frame.color_trc, AVCOL_TRC_BT709);
        EXPECT_EQ(frame.color_range, AVCOL_RANGE_MPEG);

        const std::string bytes = bytes_of(path);
        EXPECT_LT(bytes.find("colrncl"), bytes.find("mdat"));
        EXPECT_LT(bytes.find("moov"), bytes.find("mdat"));
    }
}

TEST_P(EveryCodec, MovingColourPatchesDecodeToTheirBt709Values) {
    struct Patch {
        Colour light, yuv;
    };
    const auto patches = std::to_array<Patch>({{{1, 0, 0}, {63, 102, 240}},
                                               {{0, 1, 0}, {173, 42, 26}},
                                               {{0, 0, 1}, {32, 240, 118}},
                                               {{1, 1, 1}, {235, 128, 128}},
                                               {{0, 0, 0}, {16, 128, 128}},
                                               {{0.214F, 0.214F, 0.214F}, {126, 128, 128}}});
    constexpr int count = 30;
    const auto patch_at = [&](int frame, int x) { return patches[(frame + x / 32) % 6]; };
    const auto sink = open_sink(folder / "a.mov", delivery_of(192, 96, count), settings);
    for (int i = 0; i < count; ++i) {
        sink->write(frame_of(192, 96, [&](int x, int, int c) { return patch_at(i, x).light[c]; }));
    }
    sink->finish();

    const Movie movie(folder / "a.mov");
    ASSERT_EQ(movie.frames.size(), count);
    for (int i = 0; i < count; ++i) {
        // Dither and compression move a value by a step or two; BT.601 would be 9 to 28 out.
        for (int x = 16; x < 192; x += 32) {
            EXPECT_THAT(movie.yuv(i, x, 48), is_colour(patch_at(i, x).yuv, 2)) << i << ' ' << x;
        }
    }
}

TEST_P(EveryCodec, AStripeOfColourStaysWhereItsChromaTagSays) {
    settings.crf = 1;
    const auto stripe = [](int x, int, int c) { return x >= 32 && x < 48 && c == 2 ? 1.0F : 0.0F; };
    const Movie movie(save(folder / "a.mov", frame_of(96, 64, stripe), settings));
    const AVFrame& frame = *movie.frames.at(0);
    const int step =
        frame.format == AV_PIX_FMT_YUVA444P12 || frame.format == AV_PIX_FMT_YUVA444P10 ? 1 : 2;
    // ProRes has no such tag, and is co-sited by definition.
    if (movie_extension(settings.codec) == ".mp4") {
        EXPECT_EQ(frame.chroma_location, AVCHROMA_LOC_LEFT);
    }
    float sum = 0;
    float moment = 0;
    for (int x = 28; x < 52; x += step) {
        const float blue = movie.yuv(0, x, 32)[1] - 128;
        sum += blue;
        moment += blue * static_cast<float>(x);
    }
    EXPECT_NEAR(moment / sum, 39.5, 0.1);
}

TEST_F(Movies, TheFirstFramesMetadataLabelsTheMovieAlsoThroughAJoin) {
    Frame frame = noise_frame(32, 16);
    frame.metadata = {.reel = "A001",
                      .pixel_aspect = 2,
                      .stored_width = 16,
                      .stored_height = 16,
                      .attributes = {{"lens", "50 mm; T=2 é"}}};
    for (const char* name : {"a.mov", "a.mp4", "a.webm"}) {
        SCOPED_TRACE(name);
        const auto write = [&](MovieStep step) {
            Delivery delivery = delivery_of(32, 16, 2, {30000, 1001});
            delivery.movies = step;
            const auto sink = open_sink(folder / name, delivery, {});
            Frame blank;
            for (const int number : delivery.frames) {
                frame.number = blank.number = number;
                frame.metadata.timecode = {10, 1, 0, 1 + number, true};
                sink->write(step == MovieStep::join ? blank : frame);
            }
            sink->finish();
        };
        write(MovieStep::encode);
        const std::string direct = bytes_of(folder / name);
        write(MovieStep::store);
        write(MovieStep::join);
        EXPECT_EQ(bytes_of(folder / name), direct);

        run_in(folder,
               fmt::format("ffprobe -v error -show_entries "
                           "stream=width,sample_aspect_ratio:stream_tags:format_tags {} >tags",
                           name));
        for (const char* tag : {"width=16\n", "ratio=2:1\n", "timecode=10:01:00;02\n",
                                "reel_name=a001\n", "lens=50 mm; t=2 é\n"})
            EXPECT_THAT(lower_case(bytes_of(folder / "tags")), HasSubstr(tag));
    }
}

TEST_P(EveryCodec, QualitySetsTheSize) {
    const auto size_at = [&](int crf) {
        settings.crf = crf;
        return file_size(save(folder / "a.mov", noise_frame(128, 128), settings));
    };
    EXPECT_GT(size_at(12), size_at(18));
    EXPECT_GT(size_at(18), size_at(30));
}

// This needs a fresh process: reading any movie silences libav's log for good.
TEST(Encoders, PrintNothing) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto encode_and_exit = [] {
        for (const Codec codec : {Codec::h264, Codec::hevc, Codec::prores_hq, Codec::prores_4444})
            save(ScratchFolder() / "a.mov", noise_frame(128, 128), {.codec = codec});
        std::_Exit(0);
    };
    EXPECT_EXIT(encode_and_exit(), testing::ExitedWithCode(0), testing::Eq(""));
}

TEST_F(Movies, EachCodecRefusesOnlyWhatItCannotHold) {
    const auto refusal = [&](const char* name, Codec codec, int columns, int rows) {
        return error_from(
            [&] { save(folder / name, noise_frame(columns, rows), {.codec = codec}); });
    };
    EXPECT_THAT(refusal("a.mp4", Codec::prores_hq, 16, 16), HasSubstr("prores_hq needs a .mov"));
    EXPECT_THAT(refusal("a.mp4", Codec::hevc, 48, 64), HasSubstr("at least 64 pixels"));
    EXPECT_THAT(refusal("a.mp4", Codec::hevc, 64, 65), HasSubstr("64x66 works"));
    EXPECT_THAT(refusal("a.mov", Codec::prores_hq, 17, 17), HasSubstr("18x17 works"));
    EXPECT_THAT(names_in(folder.path()), testing::IsEmpty());
    EXPECT_EQ(refusal("a.mp4", Codec::hevc, 64, 64), "no error");
    EXPECT_EQ(refusal("a.mov", Codec::prores_hq, 18, 17), "no error");
    EXPECT_EQ(refusal("a.mov", Codec::prores_4444, 17, 17), "no error");
}

TEST_F(Movies, TheSettingsReachTheEncoder) {
    OutputSettings settings;
    settings.crf = 30;
    settings.encoder_preset = EncoderPreset::medium;
    const std::string bytes = bytes_of(save(folder / "a.mp4", noise_frame(128, 128), settings));
    // libx264 records its options in the stream.
    for (const char* option : {" crf=30.0 ", " subme=7 ", " threads=3 "}) {
        EXPECT_NE(bytes.find(option), std::string::npos) << option;
    }
}

TEST_F(Movies, AMovieThatIsNotAsPromisedLeavesNothing) {
    auto sink = open_sink(folder / "a.mp4", delivery_of(16, 16, 2), {});
    sink->write(noise_frame(16, 16));
    EXPECT_THAT(error_from([&] { sink->write(noise_frame(32, 16)); }),
                HasSubstr("frame 1 is 32x16, but the movie is 16x16"));
    EXPECT_THAT(error_from([&] { sink->finish(); }), HasSubstr("given 1 frames of 2"));
    EXPECT_FALSE(exists(folder / "a.mp4"));
    sink.reset();
    EXPECT_THAT(names_in(folder.path()), testing::IsEmpty());
}

}  // namespace
}  // namespace rainshot
