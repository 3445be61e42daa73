#pragma once

#include <fstream>
#include <span>
#include <vector>

#include "io/files/pending_file.h"
#include "io/movies/libav.h"

namespace rainshot {

/// Bytes to be read again, kept in a temporary beside a movie so that they cost no memory.
class Spool {
public:
    explicit Spool(const std::filesystem::path& movie) : file_(movie) {}

    /// Returns where they start.
    int64_t append(std::span<const std::byte> bytes);
    void read(int64_t start, std::span<std::byte> bytes);

private:
    PendingFile file_;
    std::ifstream stream_{file_.temporary(), std::ios::binary};
    int64_t size_ = 0;
};

/// Packets to be written again.
class PacketSpool {
public:
    explicit PacketSpool(const std::filesystem::path& movie) : bytes_(movie) {}

    void append(const AVPacket& packet);
    int64_t size() const { return std::ssize(entries_); }
    /// A copy, valid until the next call.
    AVPacket& at(int64_t index);

private:
    struct Entry {
        int64_t pts;
        int64_t dts;
        int64_t duration;
        int flags;
        int64_t start;
        int size;
        int alpha_size;
    };

    Spool bytes_;
    std::vector<Entry> entries_;
    PacketHandle packet_{allocated(av_packet_alloc())};
};

}  // namespace rainshot
