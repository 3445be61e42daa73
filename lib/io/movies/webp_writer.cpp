#include <algorithm>
#include <fstream>

#include "io/files/little_endian.h"
#include "io/movies/changed_cells.h"
#include "io/movies/frame_delays.h"
#include "io/movies/movie_writer.h"

namespace rainshot {
namespace {

std::string chunk(std::string_view name, const std::string& data) {
    return std::string(name) + little_endian(data.size()) + data;
}

/// libwebp compresses each frame as a still, and this chains them. libwebp's own animation encoder
/// holds the whole movie in memory, and libavformat's muxer lets old frames show through alpha.
class WebpWriter final : public MovieWriter {
public:
    explicit WebpWriter(const MoviePlan& plan)
        : delays_(plan.path, plan.delivery,
                  {.ticks_per_second = 1000, .shortest = 11, .longest = 0xffffff}),
          picture_(plan.picture.planes().front()),
          patch_(picture_),
          cells_(plan.delivery.width, plan.delivery.height, redraw_tolerance(plan.settings)),
          file_(plan.path),
          size_(little_endian(plan.delivery.width - 1, 3) +
                little_endian(plan.delivery.height - 1, 3)) {
        quieten_libav();
        const AVCodec* codec = avcodec_find_encoder_by_name(plan.codec.encoder);
        if (codec == nullptr) file_.fail("this FFmpeg was built without libwebp");
        encoder_.reset(allocated(avcodec_alloc_context3(codec)));
        encoder_->width = plan.delivery.width;
        encoder_->height = plan.delivery.height;
        encoder_->pix_fmt = plan.codec.pixels;
        encoder_->time_base = {1, 1000};
        check(plan.codec.tune(*encoder_, plan.settings, plan.delivery));
        check(avcodec_open2(encoder_.get(), nullptr, nullptr));
        av_frame_->width = encoder_->width;
        av_frame_->height = encoder_->height;
        av_frame_->format = encoder_->pix_fmt;
        av_frame_->data[0] = patch_.row(0);
        av_frame_->linesize[0] = static_cast<int>(patch_.stride);
    }

    void start(const MovieLabels& /*labels*/) override { append(header()); }

    void write(int64_t index) override {
        const int64_t delay = delays_.delay(index);
        if (delay == 0) return;
        std::ranges::copy(picture_.samples, patch_.samples.begin());
        const bool overlaid = cells_.keep_only_changes(patch_);
        av_frame_->pts = delays_.start(index);
        check(avcodec_send_frame(encoder_.get(), av_frame_.get()));
        check(avcodec_receive_packet(encoder_.get(), packet_.get()));
        std::string_view still(reinterpret_cast<const char*>(packet_->data), packet_->size);
        still.remove_prefix(riff_header_size);
        // A still needs the extended header only for its alpha.
        if (still.starts_with("VP8X")) {
            still.remove_prefix(extended_header_size);
            alpha_ = true;
        }
        const std::string origin(6, '\0');
        const char blending = overlaid ? 0 : 2;  // 2 replaces what was there.
        append(chunk("ANMF",
                     origin + size_ + little_endian(delay, 3) + blending + std::string(still)));
    }

    void finish(std::string_view fingerprint) override {
        count(seal_size(SealPlace::riff_chunk, fingerprint));
        std::fstream stream(file_.temporary(), std::ios::in | std::ios::out | std::ios::binary);
        stream << header();
        stream.close();
        if (!stream) file_.fail(std::generic_category().message(errno));
        commit_sealed(file_, SealPlace::riff_chunk, fingerprint);
    }

private:
    static constexpr size_t riff_header_size = 12;
    static constexpr size_t extended_header_size = 18;

    std::string header() const {
        constexpr int animated = 2;
        constexpr int has_alpha = 16;
        const std::string clear_and_endless(6, '\0');  // The background colour and the loop count.
        return "RIFF" + little_endian(bytes_ - 8) + "WEBP" +
               chunk("VP8X", little_endian(animated + (alpha_ ? has_alpha : 0)) + size_) +
               chunk("ANIM", clear_and_endless);
    }

    void append(std::string_view bytes) {
        count(bytes.size());
        file_.write(bytes);
    }

    void count(size_t bytes) {
        bytes_ += bytes;
        if (bytes_ >= UINT32_MAX) file_.fail("a WebP holds at most 4 GiB");
    }

    void check(int status) const {
        if (status < 0) file_.fail(status_text(status));
    }

    FrameDelays delays_;
    const BytePlane& picture_;
    BytePlane patch_;  ///< What the encoder is given of it.
    ChangedCells cells_;
    PendingFile file_;
    std::string size_;  ///< The width and height, as WebP stores them.
    uint64_t bytes_ = 0;
    bool alpha_ = false;
    CodecHandle encoder_;
    FrameHandle av_frame_{allocated(av_frame_alloc())};
    PacketHandle packet_{allocated(av_packet_alloc())};
};

}  // namespace

std::unique_ptr<MovieWriter> open_webp_writer(const MoviePlan& plan) {
    return std::make_unique<WebpWriter>(plan);
}

}  // namespace rainshot
