#pragma once

#include <memory>
#include <span>

#include "io/output/sink.h"

namespace rainshot {

/// What earlier runs left of a job's outputs.
struct Survey {
    Tally files;
    FrameList frames;  ///< Those that some output still needs.

    std::string text() const;
};

/// Has each of `sinks` keep what is whole and current.
Survey resume(std::span<const std::unique_ptr<FrameSink>> sinks);

}  // namespace rainshot
