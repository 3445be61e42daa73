#pragma once

#include <algorithm>

#include "job/pipeline/render_frames.h"

namespace rainshot {

/// One shot of a sequence, and the frames that are wanted of it.
struct Cut {
    const Shot* shot;
    const Assets* assets;
    RenderRequest request;

    bool shows(int number) const { return std::ranges::binary_search(request.frames, number); }
};

/// The frames of several cuts, which share no frame. Where one has the water of the one before,
/// the simulation carries on.
class CutsSource final : public FrameSource {
public:
    /// What `cuts` point to must outlive this.
    explicit CutsSource(std::vector<Cut> cuts) : cuts_(std::move(cuts)) {}

    void start(size_t slots, int first_frame, Stats& stats, Progress& progress) override;
    void begin(size_t slot, int number, Progress& progress) override;
    void fetch(size_t slot) override { slots_[slot]->source->fetch(slot); }
    void make(size_t slot, Frame& frame, const Report& report) override;
    bool ordered() const override { return true; }

private:
    /// Frames of two cuts are under way at once, so each has caches of its own.
    struct Running {
        const Cut* cut = nullptr;
        Reuse reuse;
        std::unique_ptr<FrameSource> source;
    };

    void cut_to(int number, Stats& stats, Progress& progress);

    std::vector<Cut> cuts_;
    std::shared_ptr<Running> current_;
    std::vector<std::shared_ptr<Running>> slots_;
    std::vector<const Cut*> shown_;  ///< Whose frame each slot last held.
};

}  // namespace rainshot
