#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace rainshot {

/// Measures the viewer's latency and frame rate from the times at which pictures reach the screen.
class Timings {
public:
    using Clock = std::chrono::steady_clock;

    /// The shot began to load again at `time`.
    void changed(Clock::time_point time) { changed_ = time; }
    /// A picture of the latest request is on the screen.
    void shown(bool playing);

    /// The rate is averaged since playback last started.
    double frames_per_second() const;
    /// Returns the figures as members of a JSON object, without its braces.
    std::string json() const;

private:
    Clock::time_point changed_;
    std::vector<double> change_ms_;
    bool playing_ = false;
    int frames_played_ = 0;
    Clock::time_point first_played_;
    Clock::time_point last_played_;
};

}  // namespace rainshot
