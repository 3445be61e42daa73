#include "job/pipeline/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <utility>

namespace rainshot {
namespace {

using namespace std::chrono_literals;

constexpr const char* erase_line = "\r\033[K";

std::string clock_text(double seconds) {
    const long whole = std::lround(std::ceil(seconds));
    if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

Progress::Progress(std::FILE* stream, std::stop_token stop)
    : stream_(stream),
      stop_(std::move(stop)),
      terminal_(stream != nullptr && isatty(fileno(stream)) != 0),
      next_showing_(Clock::now() + (terminal_ ? 300ms : 1000ms)) {}

Progress::~Progress() {
    if (bar_showing_) std::fputs(erase_line, stream_);
}

void Progress::say(std::string_view line) {
    const std::scoped_lock lock(mutex_);
    if (stream_ == nullptr) return;
    std::fputs(fmt::format("{}{}\n", bar_showing_ ? erase_line : "", line).c_str(), stream_);
    bar_showing_ = false;
}

void Progress::update(std::string_view activity, double done, double total) {
    const std::scoped_lock lock(mutex_);
    const Clock::time_point now = Clock::now();
    if (activity != activity_) {
        activity_ = activity;
        started_ = now;
        done_at_start_ = done;
    }
    if (stream_ == nullptr || now < next_showing_ || done <= done_at_start_ || done >= total)
        return;
    next_showing_ = now + (terminal_ ? 100ms : 10000ms);

    const double elapsed = std::chrono::duration<double>(now - started_).count();
    const std::string figures =
        fmt::format("{:3.0f}%  ETA {}", std::floor(100 * done / total),
                    clock_text(elapsed * (total - done) / (done - done_at_start_)));
    constexpr int width = 30;
    const std::string bar(static_cast<size_t>(width * done / total), '#');
    const std::string text =
        terminal_ ? fmt::format("{}{} [{:-<{}}] {}", erase_line, activity, bar, width, figures)
                  : fmt::format("{} {}\n", activity, figures);
    std::fputs(text.c_str(), stream_);
    bar_showing_ = terminal_;
}

}  // namespace rainshot
