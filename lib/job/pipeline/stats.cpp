#include "job/pipeline/stats.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <tbb/task_arena.h>
#include <tbb/task_scheduler_observer.h>

#include <algorithm>
#include <condition_variable>
#include <ctime>
#include <map>
#include <mutex>
#include <thread>

namespace rainshot {
namespace {

#ifdef __APPLE__
constexpr double maxrss_per_mb = 1024 * 1024;
#else
constexpr double maxrss_per_mb = 1024;
#endif

double seconds_on(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

}  // namespace

/// The calling thread and every worker that joins it. Not every system can read another thread's
/// clock, so each worker reports its own as it leaves.
class Stats::Threads : public tbb::task_scheduler_observer {
public:
    Threads() { observe(true); }
    ~Threads() override { observe(false); }

    void on_scheduler_entry(bool worker) override {
        if (worker) note(true);
    }
    void on_scheduler_exit(bool worker) override {
        if (worker) note(false);
    }

    /// Idle workers leave within a moment.
    void await_workers() {
        std::unique_lock lock(mutex_);
        left_.wait_for(lock, std::chrono::milliseconds(50), [&] { return entered_at_.empty(); });
    }
    double seconds() {
        const std::scoped_lock lock(mutex_);
        return thread_seconds() + workers_;
    }

private:
    void note(bool entering) {
        const double now = thread_seconds();
        const std::scoped_lock lock(mutex_);
        if (const auto entry = entered_at_.extract(std::this_thread::get_id()))
            workers_ += now - entry.mapped();
        if (entering) entered_at_[std::this_thread::get_id()] = now;
        left_.notify_all();
    }

    std::mutex mutex_;
    std::condition_variable left_;
    std::map<std::thread::id, double> entered_at_;
    double workers_ = 0;
};

Stats::Stats() : threads_(std::make_unique<Threads>()), loading_(thread_seconds()) {}

Stats::~Stats() = default;

double Stats::thread_seconds() {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

void Stats::end_setup() {
    if (setup_ > 0) return;  // A contact sheet is several runs of the frame loop.
    threads_in_setup_ = threads_->seconds();
    setup_ = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

std::string Stats::json(std::string_view more) const {
    const auto& [late_setup, pre_roll, simulate, write] = charged_;
    threads_->await_workers();
    const double ours = threads_->seconds() - threads_in_setup_;
    const double encoder = std::max(seconds_on(CLOCK_PROCESS_CPUTIME_ID) - setup_ - ours, 0.0);
    const double trace = std::max(ours - late_setup - pre_roll - simulate - write, 0.0);
    // The loader runs before any clock of ours can, on one thread, so its CPU time stands in.
    const double wall =
        loading_ +
        std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return fmt::format(
        R"({{"frames": {}, "threads": {}, "wall_ms": {:.1f}, "peak_mb": {:.0f}, "loading_ms": {:.1f}, "pre_roll_ms": {:.1f},
 "cpu_ms": {{"setup": {:.1f}, "simulate": {:.1f}, "trace": {:.1f}, "write": {:.1f}}}{}{}}}
)",
        frames_.load(), tbb::this_task_arena::max_concurrency(), 1e3 * wall,
        usage.ru_maxrss / maxrss_per_mb, 1e3 * loading_, 1e3 * pre_roll,
        1e3 * (setup_ + late_setup), 1e3 * (pre_roll + simulate), 1e3 * trace,
        1e3 * (write + encoder), more.empty() ? "" : ",\n ", more);
}

}  // namespace rainshot
