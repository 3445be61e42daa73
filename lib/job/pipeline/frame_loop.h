#pragma once

#include <functional>
#include <memory>
#include <span>

#include "io/output/sink.h"
#include "job/pipeline/progress.h"
#include "job/pipeline/stats.h"

namespace rainshot {

/// Where frames come from. Each is begun in order, and several may be under way at once, each in
/// a slot of its own.
class FrameSource {
public:
    using Report = std::function<void(double done)>;

    virtual ~FrameSource() = default;

    /// Called once, before any frame.
    virtual void start(size_t slots, int first_frame, Stats& stats, Progress& progress) = 0;
    /// The part of the work that depends on the frame before.
    virtual void begin(size_t slot, int number, Progress& progress) = 0;
    /// Reads the frame's inputs, in order, while the frame before is made.
    virtual void fetch(size_t /*slot*/) {}
    /// `frame` holds the last frame made in this slot.
    virtual void make(size_t slot, Frame& frame, const Report& report) = 0;
    /// False if `make` may be called for several slots at once.
    virtual bool ordered() const = 0;
};

/// The one frame loop: it takes `delivery.frames` from `source` to every output. Once `progress` is
/// abandoned it begins no frame but the first, and long work throws Abandoned.
void deliver(FrameSource& source, std::span<const std::unique_ptr<FrameSink>> sinks,
             const Delivery& delivery, Stats& stats, Progress& progress);

}  // namespace rainshot
