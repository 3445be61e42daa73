#pragma once

#include <functional>

#include "base/core/frame_rate.h"
#include "io/files/seal.h"
#include "io/movies/libav.h"

namespace rainshot {

/// A movie file being written. Every failure is an Error that names it.
class Muxer {
public:
    using PacketTaker = std::function<void(AVPacket&)>;

    /// The extension picks the container.
    Muxer(const std::filesystem::path& path, FrameRate rate);

    /// Whether the container is the one that libavformat calls `name`.
    bool is(std::string_view name) const { return context_->oformat->name == name; }
    const std::filesystem::path& target() const { return file_.target(); }

    CodecHandle new_encoder(const char* name) const;
    /// Opens `encoder`, and adds the stream that takes its packets.
    AVStream& add_stream(AVCodecContext& encoder);
    /// Adds a stream that takes the packets of `source` as they are.
    AVStream& add_stream(const AVStream& source);

    /// Sets one of the container's own options.
    void set_option(const char* name, int64_t value);
    /// Adds text under one of libavformat's names, or any other, to the movie whose picture is
    /// `video`.
    void label(AVStream& video, const std::string& key, const std::string& text);

    /// After the last stream is added, and before the first packet.
    void start();
    /// A null frame flushes those that the encoder is holding back.
    void encode(AVCodecContext& encoder, const AVFrame* frame, const AVStream& stream);
    /// The same, but the packets go to `take`, timed as the encoder is.
    void encode(AVCodecContext& encoder, const AVFrame* frame, const PacketTaker& take);
    void write(AVPacket& packet, AVRational time_base, const AVStream& stream);
    void finish(SealPlace place, std::string_view fingerprint);

    void check(int status) const;
    [[noreturn]] void fail(std::string_view cause) const { file_.fail(cause); }

private:
    bool has_boxes() const;

    PendingFile file_;
    MuxerHandle context_;
    PacketHandle packet_{allocated(av_packet_alloc())};
};

}  // namespace rainshot
