#include "io/movies/movie_reel.h"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <mutex>

#include "base/core/cache.h"
#include "base/core/error.h"
#include "base/core/frame_list.h"

#include "io/movies/frame_converter.h"
#include "io/movies/movie_decoder.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

struct ConverterInputs {
    ColourTags tags;
    const ColourSpace* named;  ///< By the shot, in place of the tags. It may be null.

    FrameConverter make() const {
        return FrameConverter(named != nullptr ? *named : colour_space_of(tags));
    }
    bool operator==(const ConverterInputs&) const = default;
};

class MovieReel final : public Reel {
public:
    MovieReel(const fs::path& path, std::optional<ColourSpace> space, int first_frame,
              std::optional<FrameRate> rate)
        : path_(path),
          space_(std::move(space)),
          file_(path),
          timeline_(file_),
          decoder_(file_, timeline_),
          presentation_(presentation_of(file_.video())),
          rate_(rate.value_or(timeline_.rate())) {
        const int64_t length = timeline_.length_at(rate_);
        if (length > max_frame_count || first_frame + length - 1 > max_frame_number) {
            throw Error(fmt::format("{} frames from frame {} are more than can be numbered", length,
                                    first_frame));
        }
        const AVCodecParameters& stored = *file_.video().codecpar;
        clip_ = {.size = presentation_.shown_size(stored.width, stored.height),
                 .rate = rate_,
                 .first = first_frame,
                 .last = first_frame + static_cast<int>(length) - 1,
                 .movie = true};
    }

    std::optional<Clip> clip() const override { return clip_; }
    std::vector<fs::path> files() const override { return {path_}; }
    int index_at(int offset) const override { return timeline_.index_at(offset, rate_); }

    Picture read(int index) const override {
        const std::scoped_lock lock(mutex_);
        // Without isolation, TBB could start another read on this thread, which would deadlock.
        return tbb::this_task_arena::isolate([&] {
            return located({path_.string()}, [&] { return picture_of(decoder_.frame(index)); });
        });
    }

private:
    Picture picture_of(const AVFrame& frame) const {
        const AVStream& video = file_.video();
        const FrameConverter& convert =
            *converter_.get({colour_tags_of(video, frame), space_ ? &*space_ : nullptr});
        Picture picture = convert(frame, coding_of(video, frame));
        picture.image = as_shown(std::move(picture.image), presentation_);
        return picture;
    }

    fs::path path_;
    std::optional<ColourSpace> space_;
    MovieFile file_;
    Timeline timeline_;
    mutable MovieDecoder decoder_;
    mutable Cache<ConverterInputs> converter_;
    mutable std::mutex mutex_;
    Presentation presentation_;
    FrameRate rate_;
    Clip clip_;
};

}  // namespace

std::unique_ptr<Reel> open_movie(const fs::path& file, std::optional<ColourSpace> space,
                                 int first_frame, std::optional<FrameRate> rate) {
    return located({file.string()}, [&] {
        return std::make_unique<MovieReel>(file, std::move(space), first_frame, rate);
    });
}

}  // namespace rainshot
