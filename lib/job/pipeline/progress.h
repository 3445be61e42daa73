#pragma once

#include <chrono>
#include <cstdio>
#include <exception>
#include <mutex>
#include <stop_token>
#include <string>

namespace rainshot {

/// Ends work that is no longer wanted.
struct Abandoned : std::exception {};

/// Shows long work with an ETA: as a bar on a terminal, and otherwise as an occasional line.
/// Work that is soon over shows nothing. Thread-safe.
class Progress {
public:
    /// Null shows nothing at all.
    explicit Progress(std::FILE* stream, std::stop_token stop = {});
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// A new `activity` restarts the estimate.
    void update(std::string_view activity, double done, double total);
    /// A line that stays.
    void say(std::string_view line);

    bool abandoned() const { return stop_.stop_requested(); }
    /// For places where nothing that is kept is half made.
    void throw_if_abandoned() const {
        if (abandoned()) throw Abandoned();
    }

private:
    using Clock = std::chrono::steady_clock;

    std::FILE* stream_;
    std::stop_token stop_;
    bool terminal_;
    std::mutex mutex_;
    std::string activity_;
    Clock::time_point started_;
    double done_at_start_ = 0;
    Clock::time_point next_showing_;
    bool bar_showing_ = false;
};

}  // namespace rainshot
