#pragma once

#include "io/stills/sequence.h"
#include "job/pipeline/frame_loop.h"

namespace rainshot {

/// Frames read from numbered files.
class SequenceSource final : public FrameSource {
public:
    /// Reads the size of the first frame, which the others must have.
    explicit SequenceSource(Sequence sequence);

    int width() const { return size_[0]; }
    int height() const { return size_[1]; }

    void start(size_t slots, int first_frame, Stats& stats, Progress& progress) override;
    void begin(size_t slot, int number, Progress& progress) override;
    void make(size_t slot, Frame& frame, const Report& report) override;
    bool ordered() const override { return false; }

private:
    Sequence sequence_;
    std::array<int, 2> size_;
    std::vector<int> numbers_;
};

}  // namespace rainshot
