#include "io/stills/picture_reel.h"

#include <algorithm>

#include "io/stills/picture.h"
#include "io/stills/picture_file.h"
#include "io/stills/sequence.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

/// A file for each picture.
class PictureReel final : public Reel {
public:
    PictureReel(Sequence sequence, std::optional<Clip> clip, std::optional<ColourSpace> space)
        : sequence_(std::move(sequence)), clip_(clip), space_(std::move(space)) {}

    std::optional<Clip> clip() const override { return clip_; }
    std::vector<fs::path> files() const override { return sequence_.files; }

    /// A gap holds the picture before it.
    int index_at(int offset) const override {
        const FrameList& frames = sequence_.frames;
        const auto later = std::ranges::upper_bound(frames, frames.front() + offset);
        return static_cast<int>(later - frames.begin()) - 1;
    }

    Picture read(int index) const override {
        Picture picture = read_picture(sequence_.files[index], space_);
        // Footage is often shot at 2:1, but an HDR still of that shape is nearly always a panorama.
        const bool two_to_one = std::abs(picture.image.width() - 2 * picture.image.height()) <= 1;
        if (sequence_.files.size() == 1 && picture.hdr && two_to_one) picture.panorama = true;
        return picture;
    }

private:
    Sequence sequence_;
    std::optional<Clip> clip_;
    std::optional<ColourSpace> space_;
};

}  // namespace

std::unique_ptr<Reel> open_still(const fs::path& file, std::optional<ColourSpace> space) {
    return std::make_unique<PictureReel>(Sequence{{1}, {file}}, std::nullopt, std::move(space));
}

std::unique_ptr<Reel> open_sequence(const FootageSettings& settings,
                                    std::optional<ColourSpace> space) {
    Sequence sequence = find_sequence(
        settings.image,
        {.first_frame = settings.first_frame, .allow_gaps = settings.run_out == RunOut::hold});
    const Clip clip{.size = PictureFile(sequence.files.front()).shown_size(),
                    .rate = recorded_rate(sequence),
                    .first = sequence.frames.front(),
                    .last = sequence.frames.back()};
    return std::make_unique<PictureReel>(std::move(sequence), clip, std::move(space));
}

}  // namespace rainshot
