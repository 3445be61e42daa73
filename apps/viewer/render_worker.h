#pragma once

#include <condition_variable>
#include <deque>
#include <thread>

#include "job/pipeline/reuse.h"
#include "job/pipeline/stats.h"
#include "view_request.h"

namespace rainshot {

/// Runs the pipeline on a thread of its own: a draft of the latest wish, and then either the frames
/// that follow or the same frame in full. Work for an earlier wish is abandoned.
class RenderWorker {
public:
    struct News {
        std::optional<Slide> slide;
        std::string fault;
        std::filesystem::path saved;
    };

    /// `announce` is called, on any thread, when there is news.
    RenderWorker(Quality quality, int threads, std::function<void()> announce);
    ~RenderWorker();

    /// Returns the number that the wish's slides will bear.
    uint64_t show(ViewRequest wish);
    /// Writes the frame that `wish` settles on. This is never abandoned.
    void save(ViewRequest wish, std::filesystem::path file);
    News take_news();
    /// Ends the thread, once all is saved, and returns its report for `--stats` with `more` in it.
    std::string finish(std::string more = "");

private:
    using Clock = std::chrono::steady_clock;
    struct Task {
        ViewRequest wish;
        uint64_t number = 0;
        std::stop_token stop{};
        std::filesystem::path file{};
    };

    std::optional<Task> next_errand();
    void carry_out(const Task& errand);
    void play(const Task& errand);
    void run(const Task& errand, Slide::Stage stage, FrameList frames);
    void write(const Task& errand);
    void post(Slide slide, const Task& errand);
    /// False if the errand was abandoned first.
    bool rest_until(Clock::time_point time, const Task& errand);

    Quality quality_;
    std::function<void()> announce_;

    // Only the thread uses these.
    std::shared_ptr<Reuse> reuse_ = std::make_shared<Reuse>();
    std::optional<Stats> stats_;
    Clock::time_point last_due_;

    std::mutex mutex_;
    std::condition_variable_any stirred_;
    std::optional<Task> wanted_;
    std::deque<Task> saves_;
    std::stop_source abandon_;
    uint64_t wishes_ = 0;
    bool finishing_ = false;
    News news_;
    std::string report_;

    std::thread thread_;
};

}  // namespace rainshot
