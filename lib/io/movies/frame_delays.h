#pragma once

#include <cstdint>
#include <filesystem>

#include "io/output/sink.h"

namespace rainshot {

/// A format that gives each frame a delay in whole ticks.
struct DelayRules {
    int ticks_per_second;
    int shortest;  ///< Browsers take any less for a tenth of a second.
    int longest;
};

/// When each frame begins, in ticks. The times are rounded and not the delays, so the errors do not
/// add up. Frames that come too fast to be shown get no delay, and are to be left out.
class FrameDelays {
public:
    /// Throws Error if the frames last too long for the format.
    FrameDelays(const std::filesystem::path& path, const Delivery& delivery, DelayRules rules);

    int64_t start(int64_t index) const;
    int64_t delay(int64_t index) const { return start(index + 1) - start(index); }

private:
    int64_t rounded_time(int64_t index, int step) const;

    FrameRate rate_;
    int64_t frames_;
    DelayRules rules_;
};

}  // namespace rainshot
