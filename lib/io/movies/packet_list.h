#pragma once

#include <cstdint>
#include <vector>

#include "io/movies/movie_file.h"

namespace rainshot {

/// A movie's packets, numbered in the order of decoding. Timestamps can be missing or repeat, and
/// headers miscount, so numbers are the only names that always work.
class PacketList {
public:
    struct Packet {
        int64_t position;  ///< In bytes, or negative.
        int64_t pts;       ///< As stored.
        int64_t dts;
        int64_t duration;
        int size;
        bool shown;  ///< False for what an edit cuts, a hidden frame and a second field.
        bool entry;  ///< Decoding can start here.
    };

    /// Reads `file`, which must outlive it, to its end. Throws Error if it is damaged or empty.
    explicit PacketList(MovieFile& file);

    const std::vector<Packet>& packets() const { return packets_; }
    /// The numbers of the entries. There is at least one.
    const std::vector<int>& entries() const { return entries_; }
    /// The first entry's packet.
    const AVPacket& opening() const { return *opening_; }

    /// Packet `number`, with that as its pts, which decoders pass on to its picture. Valid until
    /// the next call.
    const AVPacket& read(int number);

private:
    /// Side data that holds for all later packets, such as a palette.
    struct Setting {
        int number;
        AVPacketSideDataType type;
        std::vector<uint8_t> bytes;
    };

    void scan();
    void find_landmarks();
    AVPacket* read_on_to(int number);
    AVPacket* jump_to(int number);
    AVPacket* land_on(int landmark, int from, int64_t timestamp);

    MovieFile& file_;
    std::vector<Packet> packets_;
    std::vector<int> entries_;
    std::vector<int> landmarks_;  ///< The entries that can be recognised after a seek.
    std::vector<Setting> settings_;
    PacketHandle opening_;
    int next_ = -1;  ///< The number of the file's next packet, if it is known.
};

}  // namespace rainshot
