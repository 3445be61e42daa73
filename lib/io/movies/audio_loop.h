#pragma once

#include <functional>

#include "io/movies/audio_samples.h"
#include "io/movies/spool.h"

namespace rainshot {

/// A stretch of sound that plays again and again, with its seams mended.
class AudioLoop {
public:
    /// Decodes from `first` to the sound's end, but no more than `most` samples, and leaves out
    /// the padding of a lossy format. `movie` tells where to keep them.
    AudioLoop(const AudioSurvey& survey, int rate, int64_t first, int64_t most,
              const std::filesystem::path& movie);

    /// In samples of each channel, and at least 1.
    int64_t length() const { return end_ - start_; }

    /// Fills `samples` with what comes next. Repeat number n lasts `length_of(n)` samples, which
    /// may be fewer than `length` or up to half as many again.
    void play(std::span<float> samples, const std::function<int64_t(int64_t)>& length_of);

private:
    /// The samples from `start` up to `end`.
    std::vector<float> stretch(int64_t start, int64_t end);
    void trim_quiet_ends();
    void next_cut(const std::function<int64_t(int64_t)>& length_of);

    int channels_;
    Spool spool_;
    int64_t start_ = 0;
    int64_t end_ = 0;

    int64_t repeats_ = 0;
    int64_t lengthening_ = 0;  ///< The samples that this repeat has yet to play twice.
    int64_t position_ = 0;
    int64_t cut_end_ = 0;
    std::vector<float> ready_;  ///< Read, and played as far as `played_`.
    size_t played_ = 0;
    std::vector<float> history_;
};

}  // namespace rainshot
