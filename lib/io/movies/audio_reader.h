#pragma once

#include <filesystem>
#include <optional>

#include "io/movies/libav.h"

namespace rainshot {

/// The packets of one track of a local file's sound, from its start. Every failure is an Error that
/// names the file.
class AudioReader {
public:
    explicit AudioReader(std::filesystem::path file, int track = 0);

    /// More than one where each channel is a mono track, as broadcast cameras record them.
    int tracks() const { return tracks_; }
    /// Null if the file has no sound.
    const AVStream* stream() const { return stream_; }
    bool has_pictures() const { return has_pictures_; }
    /// The timestamp that plays with the file's first picture, or else the sound's own first.
    int64_t origin() const { return origin_; }
    /// In seconds after the origin. None where libav can only guess.
    std::optional<double> declared_end() const;
    /// The seconds that a whole file lasts, where its header speaks of this sound alone.
    std::optional<double> promised_length() const;

    /// Valid until the next call. Null at the end.
    AVPacket* next_packet();

    void check(int status) const;
    [[noreturn]] void fail(std::string_view cause) const;

private:
    bool is_cut_short() const;

    std::filesystem::path file_;
    DemuxerHandle context_;
    AVStream* stream_ = nullptr;
    int tracks_ = 0;
    bool has_pictures_ = false;
    int64_t origin_ = 0;
    PacketHandle packet_{allocated(av_packet_alloc())};
};

}  // namespace rainshot
