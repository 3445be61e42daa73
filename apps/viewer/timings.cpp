#include "timings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

namespace rainshot {

void Timings::shown(bool playing) {
    const Clock::time_point now = Clock::now();
    if (const auto changed = std::exchange(changed_, {}); changed != Clock::time_point())
        change_ms_.push_back(std::chrono::duration<double, std::milli>(now - changed).count());
    if (playing && !playing_) {
        frames_played_ = 0;
        first_played_ = now;
    }
    playing_ = playing;
    if (!playing) return;
    ++frames_played_;
    last_played_ = now;
}

double Timings::frames_per_second() const {
    const std::chrono::duration<double> time = last_played_ - first_played_;
    return frames_played_ < 2 ? 0 : (frames_played_ - 1) / time.count();
}

std::string Timings::json() const {
    return fmt::format(R"("played_frames": {}, "played_fps": {:.2f}, "change_ms": [{:.1f}])",
                       frames_played_, frames_per_second(), fmt::join(change_ms_, ", "));
}

}  // namespace rainshot
