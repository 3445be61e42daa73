#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <string>

namespace rainshot {

/// Where the CPU time of a run goes.
///
/// Simulation and writing are timed on the thread that calls them, and the encoder's own threads
/// count as writing. Tracing is spread over all of TBB's threads, so it is what remains of theirs.
/// Set-up is everything before the first frame, loading the program included, and what is charged
/// to it later.
class Stats {
public:
    enum class Phase : uint8_t { setup, pre_roll, simulate, write };

    Stats();
    ~Stats();

    void end_setup();
    void count_frame() { ++frames_; }

    template <class Work>
    void charge(Phase phase, Work work) {
        const double before = thread_seconds();
        work();
        charged_[static_cast<size_t>(phase)] += thread_seconds() - before;
    }

    /// `more` is further members of the object.
    std::string json(std::string_view more = "") const;

private:
    class Threads;

    static double thread_seconds();

    std::unique_ptr<Threads> threads_;
    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
    double loading_;
    double setup_ = 0;
    double threads_in_setup_ = 0;
    std::array<std::atomic<double>, 4> charged_{};
    std::atomic<int> frames_ = 0;
};

}  // namespace rainshot
