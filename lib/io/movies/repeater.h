#pragma once

#include <optional>

#include "io/movies/sound_track.h"
#include "io/movies/spool.h"

namespace rainshot {

/// How many frames a movie has: the delivery's, or as many as `output.duration_s` asks for.
int64_t movie_length(const Delivery& delivery, const OutputSettings& settings);

/// Encodes a movie's pictures once, and copies their packets until it has its length.
class Repeater {
public:
    Repeater(Muxer& muxer, const Delivery& delivery, const OutputSettings& settings);

    /// `frame`'s timestamp counts frames from 0.
    void encode(AVCodecContext& encoder, AVFrame& frame, const AVStream& stream);
    /// Flushes the encoder, and writes the repeats with their sound, if there is any.
    void finish(AVCodecContext& encoder, const AVStream& stream, SoundTrack* sound);

private:
    void send(AVCodecContext& encoder, const AVFrame* frame, const AVStream& stream);

    Muxer& muxer_;
    int64_t period_;
    int64_t length_;
    std::optional<PacketSpool> packets_;
};

}  // namespace rainshot
