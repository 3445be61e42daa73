#include "io/movies/frame_delays.h"

#include <fmt/format.h>
#include <algorithm>

#include "base/core/error.h"
#include "io/movies/libav.h"

namespace rainshot {

FrameDelays::FrameDelays(const std::filesystem::path& path, const Delivery& delivery,
                         DelayRules rules)
    : rate_(delivery.rate), frames_(std::ssize(delivery.frames)), rules_(rules) {
    if (rounded_time(1, 1) < rules.longest) return;
    throw Error({path.string()}, fmt::format("a frame of this format lasts at most {} s",
                                             rules.longest / rules.ticks_per_second));
}

int64_t FrameDelays::start(int64_t index) const {
    const int64_t end = std::max<int64_t>(rounded_time(frames_, 1), rules_.shortest);
    if (index == frames_) return end;
    const bool too_fast = rate_.per_second() * rules_.shortest > rules_.ticks_per_second;
    const int step = too_fast ? rules_.shortest : 1;
    return std::min(rounded_time(index, step), (end - rules_.shortest) / step * step);
}

int64_t FrameDelays::rounded_time(int64_t index, int step) const {
    return step * av_rescale(index, int64_t{rules_.ticks_per_second} * rate_.denominator,
                             int64_t{step} * rate_.numerator);
}

}  // namespace rainshot
