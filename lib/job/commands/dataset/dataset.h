#pragma once

#include "job/commands/jobs.h"

namespace rainshot {

struct DatasetJob {
    std::filesystem::path shot;
    std::vector<std::string> overrides;
    std::filesystem::path images;
    std::filesystem::path out;
    std::optional<int> count;
    bool resume = false;
    Quality quality = Quality::final;
    /// It makes every `shards`-th sample, from the `shard`-th. Only a whole run joins the labels.
    int shard = 1;
    int shards = 1;
    std::filesystem::path report{};  ///< The caller writes this, so it must not be an input.
};

/// A sample that fails is reported and left out, and an Error is thrown once the others are done.
void make_dataset(const DatasetJob& job, Stats& stats, Progress& progress);

}  // namespace rainshot
