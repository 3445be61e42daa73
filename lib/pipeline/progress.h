#pragma once

#include <chrono>
#include <cstdio>
#include <mutex>
#include <string>

namespace rainshot {

/// Shows long work with an ETA: as a bar on a terminal, and otherwise as an occasional line.
/// Work that is soon over shows nothing. Thread-safe.
class Progress {
public:
    /// Null shows nothing at all.
    explicit Progress(std::FILE* stream);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// A new `activity` restarts the estimate.
    void update(std::string_view activity, double done, double total);
    /// A line that stays.
    void say(std::string_view line);

private:
    using Clock = std::chrono::steady_clock;

    std::FILE* stream_;
    bool terminal_;
    std::mutex mutex_;
    std::string activity_;
    Clock::time_point started_;
    double done_at_start_ = 0;
    Clock::time_point next_showing_;
    bool bar_showing_ = false;
};

}  // namespace rainshot
