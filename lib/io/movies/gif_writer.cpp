#include <tbb/parallel_for.h>
#include <algorithm>
#include <fstream>

#include "io/color/palette.h"
#include "io/movies/frame_delays.h"
#include "io/movies/movie_writer.h"
#include "io/movies/muxer.h"

namespace rainshot {
namespace {

/// A stretch of pixels in one row that must be drawn again. In the spool their colours follow it.
struct Run {
    int x = 0;
    int y = 0;
    int length = 0;  ///< 0 ends a frame.
};

template <class T>
void append(std::string& bytes, std::span<T> values) {
    bytes.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

/// One palette serves every frame, so that still parts do not flicker. It can be chosen only after
/// the last frame, so until then what changes in each waits in a temporary file.
class GifWriter final : public MovieWriter {
public:
    explicit GifWriter(const MoviePlan& plan)
        : width_(plan.delivery.width),
          height_(plan.delivery.height),
          tolerance_(redraw_tolerance(plan.settings)),
          picture_(plan.picture.planes().front()),
          delays_(plan.path, plan.delivery,
                  {.ticks_per_second = 100, .shortest = 2, .longest = 0xffff}),
          drawn_(static_cast<size_t>(width_) * height_),
          spool_(plan.path),
          muxer_(plan.path, plan.delivery.rate),
          encoder_(muxer_.new_encoder(plan.codec.encoder)) {
        encoder_->width = width_;
        encoder_->height = height_;
        encoder_->pix_fmt = AV_PIX_FMT_PAL8;
        encoder_->time_base = {1, 100};
        stream_ = &muxer_.add_stream(*encoder_);
    }

    void write(int64_t index) override {
        if (delays_.delay(index) == 0) return;
        std::string changes;
        for (int y = 0; y < height_; ++y) spool_row(y, changes);
        changes.append(sizeof(Run), '\0');
        spool_.write(changes);
        histogram_.add(drawn_);
        shown_.push_back(index);
    }

    void finish(std::string_view fingerprint) override {
        Palette palette(histogram_);
        const FrameHandle frame = blank_frame(palette);
        muxer_.set_option("final_delay", delays_.delay(shown_.back()));
        muxer_.start();
        std::ifstream spool(spool_.temporary(), std::ios::binary);
        for (const int64_t index : shown_) {
            // The encoder keeps each frame, to leave out what the next has in common with it.
            muxer_.check(av_frame_make_writable(frame.get()));
            const std::vector<Run> runs = read_changes(spool);
            tbb::parallel_for(size_t{0}, runs.size(), [&](size_t i) {
                const Run& run = runs[i];
                palette.dither(pixels_of(run), run.x, run.y,
                               frame->data[0] + ptrdiff_t{run.y} * frame->linesize[0] + run.x);
            });
            frame->pts = delays_.start(index);
            muxer_.encode(*encoder_, frame.get(), *stream_);
        }
        muxer_.encode(*encoder_, nullptr, *stream_);
        muxer_.finish(SealPlace::gif_comment, fingerprint);
    }

private:
    std::span<Rgb8> pixels_of(const Run& run) {
        return std::span(drawn_).subspan(static_cast<size_t>(run.y) * width_ + run.x, run.length);
    }

    /// Draws the pixel again, and returns true, if it has strayed too far from how it was last
    /// drawn.
    bool redraw(int x, int y) {
        const uint8_t* bgra = picture_.row(y) + ptrdiff_t{4} * x;
        const Rgb8 now{bgra[2], bgra[1], bgra[0]};
        Rgb8& drawn = drawn_[static_cast<size_t>(y) * width_ + x];
        const int change = std::max({std::abs(now[0] - drawn[0]), std::abs(now[1] - drawn[1]),
                                     std::abs(now[2] - drawn[2])});
        if (change <= tolerance_ && !shown_.empty()) return false;
        drawn = now;
        return true;
    }

    void spool_row(int y, std::string& changes) {
        for (int x = 0; x < width_; ++x) {
            Run run{x, y, 0};
            for (; x < width_ && redraw(x, y); ++x) ++run.length;
            if (run.length == 0) continue;
            append(changes, std::span(&run, 1));
            append(changes, pixels_of(run));
        }
    }

    /// Brings `drawn_` to the next frame.
    std::vector<Run> read_changes(std::istream& spool) {
        std::vector<Run> runs;
        for (Run run; spool.read(reinterpret_cast<char*>(&run), sizeof run) && run.length > 0;) {
            const auto bytes = std::as_writable_bytes(pixels_of(run));
            spool.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
            runs.push_back(run);
        }
        if (!spool) spool_.fail("its temporary file cannot be read back");
        return runs;
    }

    /// The entries past the palette's own are transparent, for the pixels that a frame leaves
    /// alone.
    FrameHandle blank_frame(const Palette& palette) const {
        FrameHandle frame(allocated(av_frame_alloc()));
        frame->width = width_;
        frame->height = height_;
        frame->format = AV_PIX_FMT_PAL8;
        muxer_.check(av_frame_get_buffer(frame.get(), 0));
        auto* entry = reinterpret_cast<uint32_t*>(frame->data[1]);
        std::fill_n(entry, AVPALETTE_COUNT, 0);
        for (const auto& [red, green, blue] : palette.colours())
            *entry++ = 0xff000000U + 0x10000U * red + 0x100U * green + blue;
        return frame;
    }

    int width_;
    int height_;
    int tolerance_;
    const BytePlane& picture_;
    FrameDelays delays_;
    std::vector<Rgb8> drawn_;
    std::vector<int64_t> shown_;  ///< The frames in the spool.
    ColourHistogram histogram_;
    PendingFile spool_;  ///< Never committed.
    Muxer muxer_;
    CodecHandle encoder_;
    const AVStream* stream_ = nullptr;
};

}  // namespace

std::unique_ptr<MovieWriter> open_gif_writer(const MoviePlan& plan) {
    return std::make_unique<GifWriter>(plan);
}

}  // namespace rainshot
