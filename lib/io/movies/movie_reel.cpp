#include "io/movies/movie_reel.h"

#include <tbb/task_arena.h>

#include <mutex>

#include "base/core/cache.h"
#include "base/core/error.h"
#include "base/image/resample.h"
#include "io/movies/fields.h"
#include "io/movies/frame_converter.h"
#include "io/movies/movie_decoder.h"
#include "io/movies/movie_metadata.h"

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
          presentation_(presentation_of(file_.video())),
          decoder_(file_),
          stored_size_{file_.video().codecpar->width, file_.video().codecpar->height},
          metadata_(file_.container(), file_.video(), decoder_.timeline().rate()),
          clip_(decoder_.timeline().clip(presentation_.shown_size(stored_size_[0], stored_size_[1]),
                                         first_frame, rate)) {
        check_dolby_vision(file_.video());
        clip_.sound = file_.has_sound();
    }

    std::optional<Clip> clip() const override { return clip_; }
    std::vector<fs::path> files() const override { return {path_}; }
    int index_at(int offset) const override {
        return decoder_.timeline().index_at(offset, clip_.rate.value_or(FrameRate()));
    }

    Picture read(int index) const override {
        const std::scoped_lock lock(mutex_);
        // Without isolation, TBB could start another read on this thread, which would deadlock.
        return tbb::this_task_arena::isolate(
            [&] { return located({path_.string()}, [&] { return picture_at(index); }); });
    }

private:
    Picture picture_at(int index) const {
        const AVFrame& frame = decoder_.frame(index);
        const AVStream& video = file_.video();
        const FrameConverter& convert =
            *converter_.get({colour_tags_of(video, frame), space_ ? &*space_ : nullptr});
        Picture picture = convert(frame, coding_of(video, frame));
        blend_any_fields(frame, picture);
        // Recordings of calls and broadcasts change their size on the way.
        const auto [width, height] = stored_size_;
        if (frame.width != width || frame.height != height) {
            picture.image = reduced(picture.image, width, height);
            if (!picture.alpha.empty()) picture.alpha = reduced(picture.alpha, width, height);
        }
        picture.metadata = metadata_.at(decoder_.timeline().offset_of(index));
        presentation_.record(width, height, picture.metadata);
        return as_shown(std::move(picture), presentation_);
    }

    fs::path path_;
    std::optional<ColourSpace> space_;
    MovieFile file_;
    Presentation presentation_;
    mutable MovieDecoder decoder_;
    std::array<int, 2> stored_size_;
    MovieMetadata metadata_;
    Clip clip_;
    mutable Cache<ConverterInputs> converter_;
    mutable std::mutex mutex_;
};

}  // namespace

std::unique_ptr<Reel> open_movie(const fs::path& file, std::optional<ColourSpace> space,
                                 int first_frame, std::optional<FrameRate> rate) {
    return located({file.string()}, [&] {
        return std::make_unique<MovieReel>(file, std::move(space), first_frame, rate);
    });
}

bool is_animation(const fs::path& file) {
    DemuxerHandle demuxer;
    if (open_local(file, demuxer) < 0) return false;
    const AVDictionaryEntry* brand = av_dict_get(demuxer->metadata, "major_brand", nullptr, 0);
    const bool avif_sequence = brand != nullptr && std::string_view(brand->value) == "avis";
    if (!avif_sequence && av_match_name(demuxer->iformat->name, "gif,apng") == 0) return false;
    const PacketHandle packet(allocated(av_packet_alloc()));
    for (int frame = 0; frame < 2; ++frame) {
        av_packet_unref(packet.get());
        if (av_read_frame(demuxer.get(), packet.get()) == AVERROR_EOF) return false;
    }
    return true;
}

}  // namespace rainshot
