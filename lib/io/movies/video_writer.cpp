#include "io/movies/movie_writer.h"
#include "io/movies/repeater.h"

namespace rainshot {
namespace {

/// Describes a YuvPicture on an encoder or a frame. The values follow the sRGB curve but are tagged
/// BT.709, which players show unchanged; upload sites would re-map a truthful sRGB tag.
template <class Tagged>
void tag_colour(Tagged& tagged) {
    tagged.colorspace = AVCOL_SPC_BT709;
    tagged.color_primaries = AVCOL_PRI_BT709;
    tagged.color_trc = AVCOL_TRC_BT709;
    tagged.color_range = AVCOL_RANGE_MPEG;
}

class VideoWriter final : public MovieWriter {
public:
    explicit VideoWriter(const MoviePlan& plan)
        : seal_(plan.codec.seal),

          muxer_(plan.path, plan.delivery.rate),
          encoder_(muxer_.new_encoder(plan.codec.encoder)),
          stream_(add_video(plan)),
          sound_(add_sound_track(muxer_, plan.delivery, plan.settings)),
          repeater_(muxer_, plan.delivery, plan.settings) {
        plan.picture.lend_to(*av_frame_);
        av_frame_->width = encoder_->width;
        av_frame_->height = encoder_->height;
        tag_colour(*av_frame_);
    }

    void start(const MovieLabels& labels) override {
        stream_.sample_aspect_ratio = av_d2q(labels.pixel_aspect, 10'000);
        stream_.codecpar->sample_aspect_ratio = stream_.sample_aspect_ratio;
        for (const auto& [key, text] : labels.text) muxer_.label(stream_, key, text);
        muxer_.start();
    }

    void write(int64_t index) override {
        av_frame_->pts = index;
        repeater_.encode(*encoder_, *av_frame_, stream_);
        if (sound_) sound_->write_until(index + 1);
    }

    void finish(std::string_view fingerprint) override {
        repeater_.finish(*encoder_, stream_, sound_.get());
        muxer_.finish(seal_, fingerprint);
    }

private:
    /// The pixel aspect is left to the container, since it comes with the first frame.
    AVStream& add_video(const MoviePlan& plan) {
        const Delivery& delivery = plan.delivery;
        // An odd row or column gets this far only if it is to be trimmed.
        encoder_->width = delivery.width - delivery.width % plan.codec.format.chroma_width;
        encoder_->height = delivery.height - delivery.height % plan.codec.format.chroma_height;
        encoder_->pix_fmt = plan.codec.pixels;
        encoder_->chroma_sample_location = AVCHROMA_LOC_LEFT;
        tag_colour(*encoder_);
        encoder_->framerate = {delivery.rate.numerator, delivery.rate.denominator};
        encoder_->time_base = av_inv_q(encoder_->framerate);
        muxer_.check(plan.codec.tune(*encoder_, plan.settings, delivery));
        AVStream& stream = muxer_.add_stream(*encoder_);
        stream.avg_frame_rate = encoder_->framerate;
        if (plan.codec.tag != 0) stream.codecpar->codec_tag = plan.codec.tag;
        return stream;
    }

    SealPlace seal_;

    FrameHandle av_frame_{allocated(av_frame_alloc())};
    Muxer muxer_;
    CodecHandle encoder_;
    AVStream& stream_;
    std::unique_ptr<SoundTrack> sound_;
    Repeater repeater_;
};

}  // namespace

std::unique_ptr<MovieWriter> open_video_writer(const MoviePlan& plan) {
    return std::make_unique<VideoWriter>(plan);
}

}  // namespace rainshot
