#include "job/farm/slurm.h"

#include <algorithm>
#include <chrono>
#include <regex>
#include <thread>

#include "base/core/error.h"
#include "base/core/text.h"

namespace rainshot {

size_t array_limit() {
    static const std::regex line(R"(MaxArraySize *= *(\d{1,9}))");
    // A cluster may hide its config from users. Then the default is assumed, and sbatch refuses any
    // excess.
    const std::string config = output_of({"scontrol", "show", "config"}).value_or("");
    std::smatch match;
    if (!std::regex_search(config, match, line)) return usual_array_limit;
    const size_t limit = std::stoul(match[1]);
    if (limit == 0) throw Error("this cluster takes no job arrays: its MaxArraySize is 0");
    return limit;
}

void check_sbatch_options(const Arguments& options) {
    for (const std::string& option : options) {
        if (option.starts_with("-a") || option.starts_with("--ar") || option.starts_with("--wr"))
            throw Error({option}, "submit makes the script and its array itself; see --chunk");
    }
}

SlurmJob send_job(const std::string& script, const Arguments& options,
                  const std::optional<SlurmJob>& after) {
    Arguments command{"sbatch", "--parsable"};
    command.append_range(options);
    // This option goes last to override a dependency of the user's, which the earlier job already
    // waits for.
    if (after) {
        command.insert(command.end(),
                       {"--dependency=afterok:" + after->id, "--kill-on-invalid-dep=yes"});
    }
    static const std::regex receipt(R"((?:^|\n)(\d+)(?:;(\S+))?\s*$)");
    const std::string reply = output_of(command, script).value_or("");
    std::smatch match;
    if (!std::regex_search(reply, match, receipt)) throw Error("sbatch did not queue the job");
    return {match[1], match[2]};
}

void wait_for(std::span<const SlurmJob> jobs) {
    using namespace std::chrono_literals;
    constexpr int most_failures_in_a_row = 20;
    // All the user's jobs are listed, because squeue fails on the id of a job that Slurm has
    // forgotten.
    Arguments command{"squeue", "--me", "--all", "--noheader", "--format=%F"};
    if (!jobs.front().cluster.empty()) command.push_back("--clusters=" + jobs.front().cluster);

    const auto is_ours = [&](std::string_view line) {
        return std::ranges::contains(jobs, trim(line), &SlurmJob::id);
    };
    int failures = 0;
    // Polling backs off, to spare a controller that many users share.
    for (auto pause = 500ms;; pause = std::min(pause + pause / 4, 30'000ms)) {
        std::this_thread::sleep_for(pause);
        const auto queue = output_of(command);
        if (queue && std::ranges::none_of(split(*queue, '\n'), is_ours)) return;
        failures = queue ? 0 : failures + 1;
        if (failures == most_failures_in_a_row)
            throw Error("squeue keeps failing; the jobs may still be running");
    }
}

}  // namespace rainshot
