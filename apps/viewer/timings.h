#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace rainshot {

/// How quick the window is, by when pictures reach the screen.
class Timings {
public:
    using Clock = std::chrono::steady_clock;

    /// The shot began to load again at `time`.
    void changed(Clock::time_point time) { changed_ = time; }
    /// A picture of the latest wish is on the screen.
    void shown(bool playing);

    /// Over the latest stretch of playing.
    double frames_per_second() const;
    /// Members of a JSON object.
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
