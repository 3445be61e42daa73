#pragma once

#include "media/sequence.h"
#include "pipeline/frame_loop.h"

namespace rainshot {

/// Frames read from numbered files.
class SequenceSource final : public FrameSource {
public:
    /// Reads the first frame, whose size the others must have.
    explicit SequenceSource(Sequence sequence);

    int width() const { return width_; }
    int height() const { return height_; }

    void start(size_t slots, int first_frame, Stats& stats, Progress& progress) override;
    void begin(size_t slot, int number, Progress& progress) override;
    void make(size_t slot, Frame& frame, const Report& report) override;
    bool ordered() const override { return false; }

private:
    Sequence sequence_;
    Frame first_;
    int width_;
    int height_;
    std::vector<int> numbers_;
};

}  // namespace rainshot
