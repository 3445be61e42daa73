#include "job/pipeline/cuts_source.h"

#include <utility>

#include "job/pipeline/undisturbed.h"

namespace rainshot {

void CutsSource::start(size_t slots, int first_frame, Stats& stats, Progress& progress) {
    slots_.resize(slots);
    shown_.resize(slots);
    cut_to(first_frame, stats, progress);
}

void CutsSource::begin(size_t slot, int number, Progress& progress) {
    if (!current_->cut->shows(number)) {
        // The frame loop is already charging this time.
        Stats uncounted;
        undisturbed([&] { cut_to(number, uncounted, progress); });
    }
    slots_[slot] = current_;
    current_->source->begin(slot, number, progress);
}

void CutsSource::make(size_t slot, Frame& frame, const Report& report) {
    // A source keeps what it can of the frame that it is given, and so must be given only its own.
    if (std::exchange(shown_[slot], slots_[slot]->cut) != slots_[slot]->cut) frame = {};
    slots_[slot]->source->make(slot, frame, report);
}

void CutsSource::cut_to(int number, Stats& stats, Progress& progress) {
    auto next = std::make_shared<Running>();
    next->cut = &*std::ranges::find_if(cuts_, [&](const Cut& cut) { return cut.shows(number); });
    // Only `begin` uses the water, and the last cut has begun its last frame.
    if (current_) std::swap(next->reuse.water, current_->reuse.water);
    next->source =
        frame_source(*next->cut->shot, *next->cut->assets, next->cut->request, next->reuse);
    next->source->start(slots_.size(), number, stats, progress);
    current_ = std::move(next);
}

}  // namespace rainshot
