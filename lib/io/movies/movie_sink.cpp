#include "io/movies/movie_sink.h"

#include <fmt/format.h>

#include "base/core/error.h"
#include "io/files/frame_pattern.h"
#include "io/movies/codecs.h"
#include "io/movies/movie_store.h"
#include "io/movies/sound_track.h"
#include "io/output/output_fingerprint.h"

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

class MovieSink final : public FrameSink {
public:
    MovieSink(const std::filesystem::path& path, const Delivery& delivery, OutputLayer output_layer)
        : path_(path),
          output_layer_(std::move(output_layer)),
          fingerprint_(OutputFingerprint(delivery, output_layer_, Encoding::movie)
                           .fingerprint(delivery.frames)),
          frames_(delivery.frames),
          joining_(delivery.movies == MovieStep::join),
          codec_(info_of(output_layer_.settings.codec)),
          picture_(delivery.width, delivery.height, codec_.format),
          muxer_(path, delivery.rate),
          encoder_(muxer_.new_encoder(codec_.encoder)),
          stream_(add_video(delivery)),
          sound_(add_sound_track(muxer_, delivery, output_layer_.settings)) {
        muxer_.start();
        lend_picture();
    }

    FrameList resume(Tally& tally) override {
        const FileState state = state_of(path_, SealPlace::movie_box, fingerprint_);
        ++tally[state];
        kept_ = state == FileState::current;
        return kept_ ? FrameList() : frames_;
    }

    void write(const Frame& frame) override {
        if (kept_) return;
        if (joining_) {
            load_stored_picture(path_, frame.number, picture_.planes_to_fill());
        } else {
            convert(frame);
        }
        av_frame_->pts = frames_written_++;
        muxer_.encode(*encoder_, av_frame_.get(), stream_);
        if (sound_) sound_->write_until(std::min<int64_t>(frames_written_, std::ssize(frames_)));
    }

    void finish() override {
        if (!kept_) {
            if (frames_written_ != std::ssize(frames_))
                muxer_.fail(fmt::format("given {} frames of {}", frames_written_, frames_.size()));
            muxer_.encode(*encoder_, nullptr, stream_);
            muxer_.finish(fingerprint_);
        }
        if (joining_) remove_stored_pictures(path_, frames_);
    }

    bool ordered() const override { return true; }

private:
    void convert(const Frame& frame) {
        const RgbaView rgba = output_layer_.rgba(frame);
        if (rgba.width() != encoder_->width || rgba.height() != encoder_->height) {
            muxer_.fail(fmt::format("frame {} is {}x{}, but the movie is {}x{}", frame.number,
                                    rgba.width(), rgba.height(), encoder_->width,
                                    encoder_->height));
        }
        // Tile hashes cover only the picture, so a pass is converted whole.
        picture_.update(rgba, output_layer_.pass ? std::span<const uint64_t>() : frame.tile_hashes,
                        output_layer_.display_transform(frame));
    }

    const AVStream& add_video(const Delivery& delivery) {
        encoder_->width = delivery.width;
        encoder_->height = delivery.height;
        encoder_->sample_aspect_ratio = {1, 1};
        encoder_->pix_fmt = codec_.pixels;
        encoder_->chroma_sample_location = AVCHROMA_LOC_CENTER;
        tag_colour(*encoder_);
        encoder_->framerate = {delivery.rate.numerator, delivery.rate.denominator};
        encoder_->time_base = av_inv_q(encoder_->framerate);
        muxer_.check(codec_.tune(*encoder_, output_layer_.settings, delivery));
        AVStream& stream = muxer_.add_stream(*encoder_);
        stream.avg_frame_rate = encoder_->framerate;
        if (codec_.tag != 0) stream.codecpar->codec_tag = codec_.tag;
        return stream;
    }

    /// Points `av_frame_` at the picture. libavcodec copies a frame that has no buffers, so an
    /// encoder that takes its own copy at once is given buffers that own nothing.
    void lend_picture() {
        av_frame_->width = encoder_->width;
        av_frame_->height = encoder_->height;
        av_frame_->format = encoder_->pix_fmt;
        tag_colour(*av_frame_);
        for (size_t i = 0; i < picture_.planes().size(); ++i) {
            const BytePlane& plane = picture_.planes()[i];
            av_frame_->data[i] = const_cast<uint8_t*>(plane.row(0));
            av_frame_->linesize[i] = plane.stride;
            if (codec_.keeps_pictures) continue;
            av_frame_->buf[i] = allocated(av_buffer_create(
                av_frame_->data[i], plane.samples.size(), [](void*, uint8_t*) {}, nullptr,
                AV_BUFFER_FLAG_READONLY));
        }
    }

    std::filesystem::path path_;
    OutputLayer output_layer_;
    std::string fingerprint_;
    FrameList frames_;
    bool joining_;
    bool kept_ = false;
    const CodecInfo& codec_;
    int64_t frames_written_ = 0;
    YuvPicture picture_;
    FrameHandle av_frame_{allocated(av_frame_alloc())};
    Muxer muxer_;
    CodecHandle encoder_;
    const AVStream& stream_;
    std::unique_ptr<SoundTrack> sound_;
};

}  // namespace

std::unique_ptr<FrameSink> open_movie_sink(const std::filesystem::path& path,
                                           const Delivery& delivery,
                                           const OutputLayer& output_layer) {
    if (FramePattern::find_in(path)) {
        throw Error({path.string()}, "a movie is one file; take the frame number out of its name");
    }
    check_codec(output_layer.settings.codec, path, delivery);
    if (delivery.movies == MovieStep::store) return open_movie_store(path, delivery, output_layer);
    return std::make_unique<MovieSink>(path, delivery, output_layer);
}

}  // namespace rainshot
