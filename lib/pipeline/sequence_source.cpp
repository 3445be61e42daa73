#include "pipeline/sequence_source.h"

#include <fmt/format.h>

#include "core/error.h"

namespace rainshot {

SequenceSource::SequenceSource(Sequence sequence)
    : sequence_(std::move(sequence)),
      first_(read_frame(sequence_.files.front(), sequence_.frames.front())),
      width_(first_.colour.width()),
      height_(first_.colour.height()) {}

void SequenceSource::start(size_t slots, int /*first_frame*/, Stats& /*stats*/,
                           Progress& /*progress*/) {
    numbers_.resize(slots);
}

void SequenceSource::begin(size_t slot, int number, Progress& /*progress*/) {
    numbers_[slot] = number;
}

void SequenceSource::make(size_t slot, Frame& frame, const Report& /*report*/) {
    const int index = numbers_[slot] - sequence_.frames.front();
    const std::filesystem::path& file = sequence_.files[index];
    frame = {};  // Its memory serves the next.
    frame = index == 0 ? std::move(first_) : read_frame(file, numbers_[slot]);
    if (frame.colour.width() == width_ && frame.colour.height() == height_) return;
    throw Error({file.string()},
                fmt::format("this frame is {}x{}, but the first is {}x{}", frame.colour.width(),
                            frame.colour.height(), width_, height_));
}

}  // namespace rainshot
