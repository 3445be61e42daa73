#include "job/farm/job_script.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <functional>

#include "base/core/text.h"

namespace rainshot {
namespace {

std::string after_spaces(const Arguments& words) {
    std::string text;
    for (const std::string& word : words) text += fmt::format(" {}", shell_word(word));
    return text;
}

/// Slurm reads directives by rules of its own, so they get plain letters only.
std::string heading(const FarmJob& job, std::string_view name_suffix) {
    std::string name = job.name;
    std::ranges::replace_if(name, std::not_fn(is_plain_in_shell), '_');
    std::string text = fmt::format(
        "#!/bin/bash\n# Sent with: sbatch{}\n#SBATCH --job-name=rainshot-{}{}\n"
        "#SBATCH --nodes=1 --ntasks=1\n",
        after_spaces(job.sbatch_options), name, name_suffix);
    if (job.threads) text += fmt::format("#SBATCH --cpus-per-task={}\n", *job.threads);
    return text;
}

/// A task sees every core of its node, so the count comes from Slurm.
std::string launch(const FarmJob& job, const Arguments& more) {
    return fmt::format("cd {} || exit\nexec{}{} --threads \"${{SLURM_CPUS_ON_NODE:-1}}\"",
                       shell_word(job.folder), after_spaces(job.command), after_spaces(more));
}

}  // namespace

std::vector<FrameList> chunks_of(const FrameList& frames, size_t size, size_t most) {
    std::vector<FrameList> chunks(std::min((frames.size() + size - 1) / size, most));
    for (size_t i = 0; i < frames.size(); ++i)
        chunks[i * chunks.size() / frames.size()].push_back(frames[i]);
    return chunks;
}

std::string array_script(const FarmJob& job, const Arguments& more,
                         std::span<const FrameList> chunks) {
    std::string lists;
    for (const FrameList& chunk : chunks) lists += fmt::format("    {}\n", frame_list_text(chunk));
    return fmt::format(
        "{}#SBATCH --array=0-{}\nchunks=(\n{})\n{} --frames \"${{chunks[SLURM_ARRAY_TASK_ID]}}\"\n",
        heading(job, ""), chunks.size() - 1, lists, launch(job, more));
}

std::string encode_script(const FarmJob& job, const Arguments& more) {
    return fmt::format("{}{}\n", heading(job, "-encode"), launch(job, more));
}

}  // namespace rainshot
