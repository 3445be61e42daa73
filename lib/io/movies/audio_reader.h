#pragma once

#include <filesystem>

#include "io/movies/libav.h"

namespace rainshot {

/// The packets of a local file's sound, from its start. Every failure is an Error that names it.
class AudioReader {
public:
    explicit AudioReader(std::filesystem::path file);

    /// Null if the file has no sound.
    const AVStream* stream() const { return stream_; }
    /// The timestamp that plays with the file's first picture, or else the sound's own first.
    int64_t origin() const { return origin_; }

    /// Valid until the next call. Null at the end.
    AVPacket* next_packet();

    void check(int status) const;

private:
    std::filesystem::path file_;
    DemuxerHandle context_;
    const AVStream* stream_ = nullptr;
    int64_t origin_ = 0;
    PacketHandle packet_{allocated(av_packet_alloc())};
};

}  // namespace rainshot
