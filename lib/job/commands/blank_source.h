#pragma once

#include "job/pipeline/frame_loop.h"

namespace rainshot {

/// Frames that hold only their numbers, for movies whose pictures are stored.
class BlankSource final : public FrameSource {
public:
    void start(size_t /*slots*/, int /*first_frame*/, Stats& /*stats*/,
               Progress& /*progress*/) override {}
    void begin(size_t /*slot*/, int /*number*/, Progress& /*progress*/) override {}
    void make(size_t /*slot*/, Frame& /*frame*/, const Report& /*report*/) override {}
    bool ordered() const override { return true; }
};

}  // namespace rainshot
