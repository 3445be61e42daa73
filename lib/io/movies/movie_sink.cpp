#include "io/movies/movie_sink.h"

#include <fmt/format.h>

#include "base/core/error.h"
#include "io/files/frame_pattern.h"
#include "io/movies/movie_store.h"
#include "io/movies/movie_writer.h"
#include "io/output/output_fingerprint.h"

namespace rainshot {
namespace {

std::unique_ptr<MovieWriter> open_writer(const MoviePlan& plan) {
    if (plan.codec.name == "gif") return open_gif_writer(plan);
    return plan.codec.name == "webp" ? open_webp_writer(plan) : open_video_writer(plan);
}

class MovieSink final : public FrameSink {
public:
    MovieSink(std::filesystem::path path, Delivery delivery, OutputLayer output_layer,
              const CodecInfo& codec)
        : path_(std::move(path)),
          delivery_(std::move(delivery)),
          output_layer_(std::move(output_layer)),
          fingerprint_(OutputFingerprint(delivery_, output_layer_, Encoding::movie)
                           .fingerprint(delivery_.frames)),
          codec_(codec) {
        open(codec, {delivery_.width, delivery_.height});
    }

    FrameList resume(Tally& tally) override {
        const FileState state = state_of(path_, codec_.seal, fingerprint_);
        ++tally[state];
        kept_ = state == FileState::current;
        return kept_ ? FrameList() : delivery_.frames;
    }

    void write(const Frame& frame) override {
        if (kept_) return;
        if (frames_written_ == 0) start(frame);
        if (joining()) {
            load_stored_picture(path_, frame.number, *picture_);
        } else {
            convert(frame);
        }
        if (frames_written_ == std::ssize(delivery_.frames)) fail("given too many frames");
        writer_->write(frames_written_++);
    }

    void finish() override {
        if (!kept_) {
            if (frames_written_ != std::ssize(delivery_.frames)) {
                fail(
                    fmt::format("given {} frames of {}", frames_written_, delivery_.frames.size()));
            }
            writer_->finish(fingerprint_);
        }
        if (joining()) remove_stored_pictures(path_, delivery_.frames);
    }

    bool ordered() const override { return true; }

private:
    bool joining() const { return delivery_.movies == MovieStep::join; }

    void open(const CodecInfo& codec, std::array<int, 2> size) {
        writer_.reset();
        stored_ = delivery_;
        stored_.width = size[0];
        stored_.height = size[1];
        picture_ = std::make_unique<MoviePicture>(codec, size[0], size[1]);
        writer_ = open_writer({path_, stored_, output_layer_.settings, codec, *picture_});
    }

    /// Only the first frame tells whether a sequence has alpha, or a plate is anamorphic.
    void start(const Frame& frame) {
        const MovieLabels labels =
            joining() ? stored_labels(path_, frame.number) : labels_of(frame, delivery_, codec_);
        const bool adds_alpha = !frame.alpha.empty() && codec_.with_alpha != nullptr;
        if (adds_alpha || labels.size != picture_->size())
            open(adds_alpha ? *codec_.with_alpha : codec_, labels.size);
        writer_->start(labels);
    }

    void convert(const Frame& frame) {
        const RgbaView rgba = output_layer_.rgba(frame);
        if (rgba.width() != delivery_.width || rgba.height() != delivery_.height) {
            fail(fmt::format("frame {} is {}x{}, but the movie is {}x{}", frame.number,
                             rgba.width(), rgba.height(), delivery_.width, delivery_.height));
        }
        picture_->update(frame, output_layer_);
    }

    [[noreturn]] void fail(std::string_view cause) const {
        throw Error({path_.string()}, fmt::format("cannot write: {}", cause));
    }

    std::filesystem::path path_;
    Delivery delivery_;
    Delivery stored_;  ///< The same, at the size of `picture_`.
    OutputLayer output_layer_;
    std::string fingerprint_;
    const CodecInfo& codec_;
    bool kept_ = false;
    int64_t frames_written_ = 0;
    std::unique_ptr<MoviePicture> picture_;
    std::unique_ptr<MovieWriter> writer_;
};

}  // namespace

std::unique_ptr<FrameSink> open_movie_sink(const std::filesystem::path& path,
                                           const Delivery& delivery,
                                           const OutputLayer& output_layer) {
    if (FramePattern::find_in(path)) {
        throw Error({path.string()}, "a movie is one file; take the frame number out of its name");
    }
    const CodecInfo& codec = codec_for(path, delivery, output_layer);
    if (delivery.movies == MovieStep::store)
        return open_movie_store(path, delivery, output_layer, codec);
    return std::make_unique<MovieSink>(path, delivery, output_layer, codec);
}

}  // namespace rainshot
