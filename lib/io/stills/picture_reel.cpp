#include "io/stills/picture_reel.h"

#include "io/stills/picture.h"
#include "io/stills/picture_file.h"
#include "io/stills/sequence.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

/// A file for each picture.
class PictureReel final : public Reel {
public:
    PictureReel(std::vector<fs::path> files, std::optional<Clip> clip,
                std::optional<ColourSpace> space)
        : files_(std::move(files)), clip_(clip), space_(std::move(space)) {}

    std::optional<Clip> clip() const override { return clip_; }
    std::vector<fs::path> files() const override { return files_; }
    int index_at(int offset) const override { return offset; }
    Picture read(int index) const override { return read_picture(files_[index], space_); }

private:
    std::vector<fs::path> files_;
    std::optional<Clip> clip_;
    std::optional<ColourSpace> space_;
};

}  // namespace

std::unique_ptr<Reel> open_still(const fs::path& file, std::optional<ColourSpace> space) {
    return std::make_unique<PictureReel>(std::vector{file}, std::nullopt, std::move(space));
}

std::unique_ptr<Reel> open_sequence(const fs::path& input, std::optional<ColourSpace> space) {
    Sequence sequence = find_sequence(input);
    const Clip clip{.size = PictureFile(sequence.files.front()).shown_size(),
                    .rate = recorded_rate(sequence),
                    .first = sequence.frames.front(),
                    .last = sequence.frames.back()};
    return std::make_unique<PictureReel>(std::move(sequence.files), clip, std::move(space));
}

}  // namespace rainshot
