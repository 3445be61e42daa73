#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "base/core/frame_rate.h"
#include "io/movies/libav.h"

namespace rainshot {

[[noreturn]] void fail_as_damaged(std::string_view detail);
/// Calls `fail_as_damaged` if the libav status is negative.
void check_undamaged(int status);

/// The packets of the video in a local file. Every fault is an Error.
class MovieFile {
public:
    explicit MovieFile(std::filesystem::path file);

    // Both are valid until `rewind`.
    const AVFormatContext& container() const { return *demuxer_; }
    const AVStream& video() const { return *video_; }

    bool is(const char* format) const {
        return av_match_name(format, demuxer_->iformat->name) != 0;
    }
    bool has_sound() const;
    /// The likeliest first.
    std::vector<FrameRate> declared_rates() const;
    /// Whether it is a broadcast stream, which may be joined from parts with clocks of their own.
    bool is_joinable() const { return (demuxer_->iformat->flags & AVFMT_TS_DISCONT) != 0; }
    /// Whether nothing in the container would show that its end is missing.
    bool is_open_ended() const;
    /// Throws if the header promises more than `packets`, which last for `ticks`.
    void check_complete(int64_t packets, int64_t ticks) const;

    /// Valid until the next call. Null at the end.
    AVPacket* next();
    /// Tries to go to a keyframe, by its place in bytes or its time. It may land anywhere.
    bool seek(int64_t position, int64_t timestamp);
    /// Goes back to the very first packet.
    void rewind();

private:
    std::filesystem::path file_;
    DemuxerHandle demuxer_;
    PacketHandle packet_;
    AVStream* video_ = nullptr;
};

}  // namespace rainshot
