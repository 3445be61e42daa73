#pragma once

#include "io/movies/audio_reader.h"

struct SwrContext;

namespace rainshot {

/// A file's sound, decoded and converted for an encoder. Samples count from the reader's origin.
/// It decodes from the start instead of seeking, which is exact in every container.
class AudioSamples {
public:
    AudioSamples(AudioReader reader, const AVCodecContext& encoder);

    /// Copies `count` samples from `first` on, to `offset` in `frame`. Where the file has no
    /// sound, `frame` is left as it is. Calls go forwards.
    void copy(int64_t first, int count, AVFrame& frame, int offset);

    /// A frame in the encoder's format, with no samples yet.
    FrameHandle new_frame() const;

private:
    struct ResamplerFree {
        void operator()(SwrContext* resampler) const;
    };

    /// Each returns false at the end of the sound.
    bool decode();
    bool next_block();

    AudioReader reader_;
    const AVCodecContext& encoder_;
    CodecHandle decoder_;
    std::unique_ptr<SwrContext, ResamplerFree> resampler_;
    FrameHandle decoded_{allocated(av_frame_alloc())};
    FrameHandle block_;
    int64_t block_start_ = 0;
};

}  // namespace rainshot
