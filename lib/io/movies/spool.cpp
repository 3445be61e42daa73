#include "io/movies/spool.h"

namespace rainshot {
namespace {

/// WebM's alpha is a second picture, which travels beside each packet.
constexpr auto alpha_data = AV_PKT_DATA_MATROSKA_BLOCKADDITIONAL;

}  // namespace

int64_t Spool::append(std::span<const std::byte> bytes) {
    file_.write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    size_ += std::ssize(bytes);
    return size_ - std::ssize(bytes);
}

void Spool::read(int64_t start, std::span<std::byte> bytes) {
    if (!stream_.seekg(start).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)))
        file_.fail("its temporary file cannot be read");
}

void PacketSpool::append(const AVPacket& packet) {
    const int64_t start = bytes_.append(std::as_bytes(std::span(packet.data, packet.size)));
    size_t alpha_size = 0;
    const uint8_t* alpha = av_packet_get_side_data(&packet, alpha_data, &alpha_size);
    bytes_.append(std::as_bytes(std::span(alpha, alpha_size)));
    entries_.push_back({packet.pts, packet.dts, packet.duration, packet.flags, start, packet.size,
                        static_cast<int>(alpha_size)});
}

AVPacket& PacketSpool::at(int64_t index) {
    const Entry& entry = entries_.at(index);
    AVPacket& packet = *packet_;
    av_packet_unref(&packet);
    if (av_new_packet(&packet, entry.size) < 0) throw std::bad_alloc();
    bytes_.read(entry.start, std::as_writable_bytes(std::span(packet.data, entry.size)));
    if (entry.alpha_size > 0) {
        uint8_t* alpha = allocated(av_packet_new_side_data(&packet, alpha_data, entry.alpha_size));
        bytes_.read(entry.start + entry.size,
                    std::as_writable_bytes(std::span(alpha, entry.alpha_size)));
    }
    packet.pts = entry.pts;
    packet.dts = entry.dts;
    packet.duration = entry.duration;
    packet.flags = entry.flags;
    return packet;
}

}  // namespace rainshot
