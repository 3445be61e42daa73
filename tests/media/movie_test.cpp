#include "media/fixtures.h"
#include "media/libav.h"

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
        const CodecHandle decoder(avcodec_alloc_context3(avcodec_find_decoder(AV_CODEC_ID_H264)));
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

    Colour yuv(int frame, int x, int y) const {
        const auto sample = [&](int plane, int step) -> float {
            const int index = y / step * frames[frame]->linesize[plane] + x / step;
            return frames[frame]->data[plane][index];
        };
        return {sample(0, 1), sample(1, 2), sample(2, 2)};
    }

    static void check(int status) {
        if (status < 0) throw Error("cannot decode the movie");
    }
};

class Movies : public testing::Test {
protected:
    ScratchFolder folder;
};

TEST_F(Movies, CountRateAndDurationAreExact) {
    for (const char* name : {"a.mp4", "take:1.MOV"}) {
        for (const FrameRate rate : {FrameRate{24, 1}, FrameRate{24000, 1001}, FrameRate{25, 2}}) {
            for (const int count : {1, 2, 49}) {
                SCOPED_TRACE(fmt::format("{} frames of {} at {}", count, name, rate.text()));
                const Movie movie(save(folder / name, noise_frame(34, 18), {}, count, rate));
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

TEST_F(Movies, AreTaggedBt709InBothLayersAndStartFast) {
    for (const char* name : {"a.mp4", "a.mov"}) {
        const auto path = save(folder / name, noise_frame(34, 18), {}, 3);
        const Movie movie(path);
        const AVFrame& frame = *movie.frames.at(0);
        EXPECT_EQ(frame.width, 34);
        EXPECT_EQ(frame.height, 18);
        EXPECT_EQ(frame.format, AV_PIX_FMT_YUV420P);
        EXPECT_EQ(frame.colorspace, AVCOL_SPC_BT709);
        EXPECT_EQ(frame.color_primaries, AVCOL_PRI_BT709);
        EXPECT_EQ(frame.color_trc, AVCOL_TRC_BT709);
        EXPECT_EQ(frame.color_range, AVCOL_RANGE_MPEG);

        const std::string bytes = bytes_of(path);
        EXPECT_LT(bytes.find("colrncl"), bytes.find("mdat"));
        EXPECT_LT(bytes.find("moov"), bytes.find("mdat"));
    }
}

TEST_F(Movies, MovingColourPatchesDecodeToTheirBt709Values) {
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
    const auto sink = open_sink(folder / "a.mp4", delivery_of(192, 96, count), {});
    for (int i = 0; i < count; ++i) {
        sink->write(frame_of(192, 96, [&](int x, int, int c) { return patch_at(i, x).light[c]; }));
    }
    sink->finish();

    const Movie movie(folder / "a.mp4");
    ASSERT_EQ(movie.frames.size(), count);
    for (int i = 0; i < count; ++i) {
        // Dither and compression move a value by a step or two; BT.601 would be 9 to 28 out.
        for (int x = 16; x < 192; x += 32) {
            EXPECT_THAT(movie.yuv(i, x, 48), is_colour(patch_at(i, x).yuv, 2)) << i << ' ' << x;
        }
    }
}

TEST_F(Movies, TheSettingsReachTheEncoderWhichStaysQuiet) {
    OutputSettings settings;
    settings.crf = 30;
    settings.encoder_preset = EncoderPreset::medium;
    av_log_set_level(AV_LOG_INFO);
    testing::internal::CaptureStderr();
    const std::string bytes = bytes_of(save(folder / "a.mp4", noise_frame(128, 128), settings));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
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
