#pragma once

#include <filesystem>
#include <string_view>

#include "io/movies/libav.h"

namespace rainshot {

[[noreturn]] void fail_as_damaged(std::string_view detail);
/// Calls `fail_as_damaged` if the libav status is negative.
void check_undamaged(int status);

/// The packets of the video in a local MP4, MOV, Matroska, WebM, AVI or MXF file. Every fault is
/// an Error.
class MovieFile {
public:
    explicit MovieFile(const std::filesystem::path& file);

    const AVStream& video() const { return *video_; }
    /// 0/1 if it declares none.
    AVRational declared_rate() const;
    /// How many packets its index lists, which may be only some of them.
    int promised_packets() const;

    /// Valid until the next call. Null at the end.
    const AVPacket* next();
    /// Seeks to a keyframe near `timestamp`. Returns false if it could not.
    bool seek(int64_t timestamp);

private:
    DemuxerHandle demuxer_;
    PacketHandle packet_;
    AVStream* video_ = nullptr;
};

}  // namespace rainshot
