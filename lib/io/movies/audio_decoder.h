#pragma once

#include "io/movies/audio_reader.h"

namespace rainshot {

/// One track's sound, block by block as it was recorded. Damage is an Error, but not the tags
/// between joined files, nor the broken packet with which a recording may start or end.
class AudioDecoder {
public:
    AudioDecoder(const std::filesystem::path& file, int track);

    /// Valid until the next call. Null at the end.
    const AVFrame* next();
    /// When the latest block starts and ends, in seconds after the reader's origin.
    double start() const { return start_; }
    double end() const { return end_; }

    const AudioReader& reader() const { return reader_; }

private:
    void feed();
    void place();
    void check_ending() const;
    [[noreturn]] void fail_as_damaged() const;

    AudioReader reader_;
    CodecHandle decoder_;
    FrameHandle frame_{allocated(av_frame_alloc())};
    bool started_ = false;
    double start_ = 0;
    double end_ = 0;
    double last_timestamp_ = 0;
    int failures_ = 0;  ///< Packets that would not decode, since the latest block.
};

}  // namespace rainshot
