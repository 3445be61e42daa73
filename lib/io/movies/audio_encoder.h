#pragma once

#include <random>
#include <span>
#include <vector>

#include "io/movies/audio_resampler.h"
#include "io/movies/muxer.h"

namespace rainshot {

/// Adds a stream of sound to a movie: PCM for a MOV, which loses nothing of a source of up to 24
/// bits, Opus for a WebM, and AAC for an MP4. Every channel of the source stays a channel.
class AudioEncoder {
public:
    AudioEncoder(Muxer& muxer, const SampleFormat& source);

    int rate() const { return encoder_->sample_rate; }
    int channels() const { return channels_; }
    bool compresses() const { return encoder_->frame_size > 0; }
    /// The samples of each channel in a packet.
    int block() const { return compresses() ? encoder_->frame_size : 1024; }
    /// How many samples before the sound the first packet starts.
    int delay() const { return encoder_->initial_padding; }

    /// Takes one block of interleaved samples, or fewer at the end. None flushes the encoder.
    void encode(std::span<const float> samples, const Muxer::PacketTaker& take);
    void write(AVPacket& packet) { muxer_.write(packet, encoder_->time_base, stream_); }

private:
    Muxer& muxer_;
    int channels_;
    CodecHandle encoder_;
    const AVStream& stream_;
    ResamplerHandle converter_;
    std::vector<float> padded_;
    int64_t encoded_ = 0;
    std::minstd_rand random_;
};

}  // namespace rainshot
