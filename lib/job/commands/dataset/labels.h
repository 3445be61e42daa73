#pragma once

#include <span>

#include "base/image/frame.h"
#include "job/commands/dataset/samples.h"
#include "job/commands/open_shot.h"

// Each sample has a file of labels, which is written last and so shows that the sample is whole.
// Those files are then joined, so that no run holds more than a few samples.
namespace rainshot {

/// `files` are the sample's others, by their paths within `out`. `frame` has its drops, mask and
/// ids.
void write_labels(const std::filesystem::path& out, const Sample& sample, const OpenShot& open,
                  const Frame& frame, const std::string& fingerprint,
                  std::span<const std::filesystem::path> files);

/// Whether the sample was made with this fingerprint, and its files are as they were written.
bool is_current(const std::filesystem::path& out, const Sample& sample,
                const std::string& fingerprint);

/// Writes annotations.json and manifest.csv.
void join_labels(const std::filesystem::path& out, std::span<const Sample> samples);

}  // namespace rainshot
