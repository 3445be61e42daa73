#include "submit.h"

#include <fmt/format.h>

#include "base/core/data_folder.h"
#include "base/core/error.h"
#include "job/farm/job_script.h"
#include "job/farm/slurm.h"

namespace rainshot {
namespace {

FarmJob farm_job_of(const Options& options) {
    const std::filesystem::path shot = options.input;
    // "./" keeps a name that starts with a dash from being taken for an option.
    Arguments command{running_program(), "render",
                      options.input.starts_with('-') ? "." / shot : shot};
    command.append_range(options.more_cuts);
    command.insert(command.end(), {"--resume", "--quality=" + options.quality});
    for (const auto& path : options.outputs) command.push_back("--output=" + path);
    for (const auto& assignment : options.overrides) command.push_back("--set=" + assignment);
    for (const auto& pass : options.passes) command.push_back("--pass=" + pass);
    return {shot.stem(), std::filesystem::current_path(), command, options.sbatch, options.threads};
}

/// Empty for a job that is not needed.
struct Scripts {
    std::string array;
    std::string encode;
};

Scripts scripts_for(const Options& options, const Remainder& left) {
    const FarmJob job = farm_job_of(options);
    Scripts scripts;
    if (!left.survey.frames.empty()) {
        const size_t most_chunks = options.print ? usual_array_limit : array_limit();
        scripts.array = array_script(job, {left.movies ? "--movies=store" : "--movies=skip"},
                                     chunks_of(left.survey.frames, options.chunk, most_chunks));
    }
    if (left.movies) {
        Arguments more{"--movies=join"};
        if (options.frames) more.push_back("--frames=" + *options.frames);
        scripts.encode = encode_script(job, more);
    }
    return scripts;
}

void print(const std::string& text) {
    if (std::fputs(text.c_str(), stdout) == EOF || std::fflush(stdout) == EOF)
        throw Error("cannot write to standard output");
}

std::vector<SlurmJob> send(const Scripts& scripts, const Arguments& sbatch_options) {
    std::vector<SlurmJob> jobs;
    for (const auto& [script, purpose] :
         {std::pair{scripts.array, "renders the frames"}, {scripts.encode, "encodes"}}) {
        if (script.empty()) continue;
        const auto earlier = jobs.empty() ? std::nullopt : std::optional(jobs.back());
        jobs.push_back(send_job(script, sbatch_options, earlier));
        print(fmt::format("job {} {}\n", jobs.back().id, purpose));
    }
    return jobs;
}

}  // namespace

void submit_shot(const Options& options, std::span<const OpenShot> cuts, const RenderJob& job,
                 Progress& progress) {
    check_sbatch_options(options.sbatch);
    const Remainder before = remainder_of(cuts, job, progress);
    progress.say(before.survey.text());
    const Scripts scripts = scripts_for(options, before);
    if (options.print) {
        print(scripts.array + scripts.encode);
        return;
    }
    const std::vector<SlurmJob> jobs = send(scripts, options.sbatch);
    if (!options.wait || jobs.empty()) return;

    wait_for(jobs);
    // The files are the judge: not every cluster keeps accounts of its jobs.
    const Remainder after = remainder_of(cuts, job, progress);
    const std::string advice = fmt::format("see the log of job {}", jobs.front().id);
    if (!after.survey.frames.empty()) {
        throw Error(fmt::format("not every chunk finished ({}); missing frames: {}", advice,
                                frame_list_text(after.survey.frames)));
    }
    if (after.movies)
        throw Error(fmt::format("the movie is not encoded; see the log of job {}", jobs.back().id));
}

}  // namespace rainshot
