#include "job/commands/sequence_source.h"

#include <fmt/format.h>

#include "base/core/error.h"
#include "io/stills/picture.h"
#include "io/stills/picture_file.h"

namespace rainshot {

SequenceSource::SequenceSource(Sequence sequence)
    : sequence_(std::move(sequence)), size_(PictureFile(sequence_.files.front()).shown_size()) {}

void SequenceSource::start(size_t slots, int /*first_frame*/, Stats& /*stats*/,
                           Progress& /*progress*/) {
    numbers_.resize(slots);
}

void SequenceSource::begin(size_t slot, int number, Progress& /*progress*/) {
    numbers_[slot] = number;
}

void SequenceSource::make(size_t slot, Frame& frame, const Report& /*report*/) {
    const std::filesystem::path& file = sequence_.files[numbers_[slot] - sequence_.frames.front()];
    frame = {};  // Its memory serves the next.
    frame = read_frame(file, numbers_[slot]);
    if (frame.colour.width() == width() && frame.colour.height() == height()) return;
    throw Error({file.string()},
                fmt::format("this frame is {}x{}, but the first is {}x{}", frame.colour.width(),
                            frame.colour.height(), width(), height()));
}

}  // namespace rainshot
