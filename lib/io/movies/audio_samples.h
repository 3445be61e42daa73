#pragma once

#include <span>
#include <vector>

#include "io/movies/audio_decoder.h"
#include "io/movies/audio_resampler.h"

namespace rainshot {

/// What decoding the start of a file's sound showed.
struct AudioSurvey {
    std::filesystem::path file;
    int tracks = 1;
    SampleFormat format;  ///< Of all tracks together, at their most channels and highest rate.
    bool uniform = true;  ///< The format never changed.
    bool ended = true;
};

/// Decodes a little more than `seconds` of a file that has sound, so that any damage in them is an
/// Error now.
AudioSurvey survey_audio(const std::filesystem::path& file, int tracks, double seconds);

/// A file's sound as interleaved floats at one rate. Samples count from the reader's origin. It
/// decodes from the start instead of seeking, which is exact in every container.
class AudioSamples {
public:
    AudioSamples(const AudioSurvey& survey, int rate);

    /// Fills `samples` from `first` on, with silence where the file has no sound. Calls go
    /// forwards. Returns how many samples of each channel came before the sound's end.
    int64_t read(int64_t first, std::span<float> samples);

private:
    struct Track {
        AudioDecoder decoder;
        SampleFormat recorded{};
        ResamplerHandle resampler{};
        std::vector<float> block{};
        int64_t start = 0;
        int64_t end = 0;
        bool ended = false;
    };

    void next_block(Track& track) const;
    void resample(Track& track, const AVFrame* frame) const;

    SampleFormat format_;  ///< Of each track.
    std::vector<Track> tracks_;
};

}  // namespace rainshot
