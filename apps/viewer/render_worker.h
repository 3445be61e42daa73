#pragma once

#include <condition_variable>
#include <deque>
#include <thread>

#include "job/pipeline/reuse.h"
#include "job/pipeline/stats.h"
#include "view_request.h"

namespace rainshot {

/// Runs the pipeline on a thread of its own: a draft of the latest request, and then either the
/// frames that follow or the same frame in full. Work for an earlier request is abandoned.
class RenderWorker {
public:
    struct Updates {
        std::optional<ScreenImage> image;
        std::string error;
        std::filesystem::path saved;
    };

    /// `notify` is called, on any thread, when there are updates to take.
    RenderWorker(Quality quality, int threads, std::function<void()> notify);
    ~RenderWorker();

    /// Returns the `request_id` that the resulting images will carry.
    uint64_t show(ViewRequest request);
    /// Writes the requested frame at full quality. This is never abandoned.
    void save(ViewRequest request, std::filesystem::path file);
    Updates take_updates();
    /// Ends the thread, once all is saved, and returns its report for `--stats` with `more` in it.
    std::string finish(std::string more = "");

private:
    using Clock = std::chrono::steady_clock;
    struct Task {
        ViewRequest request;
        uint64_t request_id = 0;
        std::stop_token stop{};
        std::filesystem::path file{};  ///< The frame is saved here, or shown if this is empty.
    };

    std::optional<Task> next_task();
    void execute(const Task& task);
    void play(const Task& task);
    void run(const Task& task, RenderPhase phase, FrameList frames);
    void write(const Task& task);
    void post(ScreenImage image, const Task& task);
    /// Returns false if the task was abandoned before `time`.
    bool sleep_until(Clock::time_point time, const Task& task);

    Quality quality_;
    std::function<void()> notify_;

    // Only the thread uses these.
    std::shared_ptr<Reuse> reuse_ = std::make_shared<Reuse>();
    std::optional<Stats> stats_;
    Clock::time_point last_due_;

    std::mutex mutex_;
    std::condition_variable_any work_arrived_;
    std::optional<Task> pending_;
    std::deque<Task> saves_;
    std::stop_source abandon_;
    uint64_t last_request_id_ = 0;
    bool finishing_ = false;
    Updates updates_;
    std::string report_;

    std::thread thread_;
};

}  // namespace rainshot
