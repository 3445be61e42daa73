#include "media/movie_sink.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "display/yuv.h"
#include "media/frame_pattern.h"
#include "media/libav.h"
#include "media/pending_file.h"

namespace rainshot {
namespace {

/// libx264's own choice for a machine with this many cores: half as many again, but no more than
/// one for every two rows of macroblocks.
int encoder_threads(const Delivery& delivery) {
    return std::max(1, std::min(delivery.threads * 3 / 2, (delivery.height + 15) / 16 / 2));
}

/// Describes a YuvPicture on an encoder or a frame. The values follow the sRGB curve but are tagged
/// BT.709, which players show unchanged; upload sites would re-map a truthful sRGB tag.
template <class Tagged>
void tag_colour(Tagged& tagged) {
    tagged.colorspace = AVCOL_SPC_BT709;
    tagged.color_primaries = AVCOL_PRI_BT709;
    tagged.color_trc = AVCOL_TRC_BT709;
    tagged.color_range = AVCOL_RANGE_MPEG;
}

class MovieSink final : public FrameSink {
public:
    MovieSink(const std::filesystem::path& path, const Delivery& delivery, OutputSettings settings)
        : settings_(std::move(settings)),
          frames_promised_(std::ssize(delivery.frames)),
          file_(path),
          picture_(delivery.width, delivery.height) {
        av_log_set_level(AV_LOG_QUIET);
        open_encoder(delivery);
        open_muxer(path);
        lend_picture();
    }

    void write(const Frame& frame) override {
        const Image& colour = frame.colour;
        if (colour.width() != encoder_->width || colour.height() != encoder_->height) {
            file_.fail(fmt::format("frame {} is {}x{}, but the movie is {}x{}", frame.number,
                                   colour.width(), colour.height(), encoder_->width,
                                   encoder_->height));
        }
        picture_.update(colour, frame.stamps, settings_.rolls_off(frame.roll_off));
        view_->pts = frames_written_++;
        encode(view_.get());
    }

    void finish() override {
        if (frames_written_ != frames_promised_) {
            file_.fail(fmt::format("given {} frames of {}", frames_written_, frames_promised_));
        }
        encode(nullptr);
        check(av_write_trailer(muxer_.get()));
        check(avio_closep(&muxer_->pb));
        file_.commit();
    }

    bool ordered() const override { return true; }

private:
    void open_encoder(const Delivery& delivery) {
        const AVCodec* codec = avcodec_find_encoder_by_name("libx264");
        if (codec == nullptr) file_.fail("this FFmpeg was built without libx264");
        encoder_.reset(allocated(avcodec_alloc_context3(codec)));
        encoder_->width = delivery.width;
        encoder_->height = delivery.height;
        encoder_->sample_aspect_ratio = {1, 1};
        encoder_->pix_fmt = AV_PIX_FMT_YUV420P;
        encoder_->chroma_sample_location = AVCHROMA_LOC_CENTER;
        tag_colour(*encoder_);
        encoder_->framerate = {delivery.rate.numerator, delivery.rate.denominator};
        encoder_->time_base = av_inv_q(encoder_->framerate);
        encoder_->thread_count = encoder_threads(delivery);
        encoder_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
        const std::string preset(name_of(settings_.encoder_preset));
        check(av_opt_set(encoder_->priv_data, "preset", preset.c_str(), 0));
        check(av_opt_set_double(encoder_->priv_data, "crf", settings_.crf, 0));
        check(avcodec_open2(encoder_.get(), codec, nullptr));
    }

    void open_muxer(const std::filesystem::path& path) {
        const AVOutputFormat* container =
            av_guess_format(nullptr, path.filename().c_str(), nullptr);
        // The prefix keeps a name with a colon from being taken for a URL.
        const std::string url = "file:" + file_.temporary().string();
        AVFormatContext* muxer = nullptr;
        check(avformat_alloc_output_context2(&muxer, container, nullptr, url.c_str()));
        muxer_.reset(muxer);

        AVStream* stream = allocated(avformat_new_stream(muxer, nullptr));
        check(avcodec_parameters_from_context(stream->codecpar, encoder_.get()));
        stream->time_base = encoder_->time_base;
        stream->avg_frame_rate = encoder_->framerate;
        check(av_opt_set(muxer->priv_data, "movflags", "+faststart+write_colr", 0));
        // The default is milliseconds, which cannot hold the length of most movies exactly.
        check(av_opt_set_int(muxer->priv_data, "movie_timescale", encoder_->framerate.num, 0));
        check(avio_open(&muxer->pb, url.c_str(), AVIO_FLAG_WRITE));
        check(avformat_write_header(muxer, nullptr));
    }

    /// Points `view_` at the picture. libx264 takes its own copy before `encode` returns, so the
    /// buffer here owns nothing: it only stops libavcodec from making a second copy.
    void lend_picture() {
        view_->width = encoder_->width;
        view_->height = encoder_->height;
        view_->format = encoder_->pix_fmt;
        tag_colour(*view_);
        for (size_t i = 0; i < picture_.planes().size(); ++i) {
            const BytePlane& plane = picture_.planes()[i];
            view_->data[i] = const_cast<uint8_t*>(plane.row(0));
            view_->linesize[i] = plane.stride;
            view_->buf[i] = allocated(av_buffer_create(
                view_->data[i], plane.samples.size(), [](void*, uint8_t*) {}, nullptr,
                AV_BUFFER_FLAG_READONLY));
        }
    }

    /// Null flushes the frames that the encoder is holding back.
    void encode(const AVFrame* frame) {
        check(avcodec_send_frame(encoder_.get(), frame));
        while (true) {
            const int status = avcodec_receive_packet(encoder_.get(), packet_.get());
            if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) return;
            check(status);
            packet_->duration = 1;  // Without it the movie loses its last frame.
            av_packet_rescale_ts(packet_.get(), encoder_->time_base, muxer_->streams[0]->time_base);
            check(av_interleaved_write_frame(muxer_.get(), packet_.get()));
        }
    }

    void check(int status) const {
        if (status >= 0) return;
        std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
        file_.fail(av_make_error_string(text.data(), text.size(), status));
    }

    OutputSettings settings_;
    int64_t frames_promised_;
    int64_t frames_written_ = 0;
    PendingFile file_;
    YuvPicture picture_;
    FrameHandle view_{allocated(av_frame_alloc())};
    PacketHandle packet_{allocated(av_packet_alloc())};
    CodecHandle encoder_;
    MuxerHandle muxer_;
};

}  // namespace

std::unique_ptr<FrameSink> open_movie_sink(const std::filesystem::path& path,
                                           const Delivery& delivery,
                                           const OutputSettings& settings) {
    if (FramePattern::find_in(path)) {
        throw Error({path.string()}, "a movie is one file; take the frame number out of its name");
    }
    const int width = delivery.width;
    const int height = delivery.height;
    if (width % 2 != 0 || height % 2 != 0) {
        throw Error({path.string()},
                    fmt::format("a movie needs an even width and height, not {}x{}; {}x{} works",
                                width, height, width + width % 2, height + height % 2));
    }
    return std::make_unique<MovieSink>(path, delivery, settings);
}

}  // namespace rainshot
