#include "io/movies/packet_list.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/core/error.h"

namespace rainshot {
namespace {

/// Asks the codec's parser what containers leave out or overstate.
class Inspector {
public:
    explicit Inspector(const AVCodecParameters& video)
        : codec_(allocated(avcodec_alloc_context3(nullptr))) {
        check_undamaged(avcodec_parameters_to_context(codec_.get(), &video));
        const AVCodecDescriptor* known = avcodec_descriptor_get(video.codec_id);
        if (known != nullptr && (known->props & AV_CODEC_PROP_INTRA_ONLY) == 0)
            parser_.reset(av_parser_init(video.codec_id));
        if (parser_) parser_->flags |= PARSER_FLAG_COMPLETE_FRAMES;
    }

    /// Takes the packets in order.
    PacketList::Packet describe(const AVPacket& packet) {
        const AVCodecID id = codec_->codec_id;
        // The frames of these are painted over one another, whatever their flags say.
        bool entry = (packet.flags & AV_PKT_FLAG_KEY) != 0 && id != AV_CODEC_ID_GIF &&
                     id != AV_CODEC_ID_APNG;
        bool shown = (packet.flags & AV_PKT_FLAG_DISCARD) == 0;
        constexpr int vp8_show_frame = 0x10;
        if (id == AV_CODEC_ID_VP8 && (packet.data[0] & vp8_show_frame) == 0) shown = false;
        if (parser_ && (entry || id == AV_CODEC_ID_H264)) {
            uint8_t* data = nullptr;
            int size = 0;
            av_parser_parse2(parser_.get(), codec_.get(), &data, &size, packet.data, packet.size,
                             packet.pts, packet.dts, packet.pos);
            // Intra refresh marks keyframes that are predicted from earlier pictures.
            if (parser_->pict_type != AV_PICTURE_TYPE_I || parser_->key_frame == 0) entry = false;
            if (id == AV_CODEC_ID_H264 && completes_a_frame()) shown = entry = false;
        }
        return {packet.pos, packet.pts, packet.dts, packet.duration, packet.size, shown, entry};
    }

private:
    /// Interlaced H.264 may have a packet for each field.
    bool completes_a_frame() {
        const AVPictureStructure now = parser_->picture_structure;
        const bool field =
            now == AV_PICTURE_STRUCTURE_TOP_FIELD || now == AV_PICTURE_STRUCTURE_BOTTOM_FIELD;
        const bool second =
            field && lone_field_ != AV_PICTURE_STRUCTURE_UNKNOWN && lone_field_ != now;
        lone_field_ = field && !second ? now : AV_PICTURE_STRUCTURE_UNKNOWN;
        return second;
    }

    CodecHandle codec_;
    std::unique_ptr<AVCodecParserContext, decltype(&av_parser_close)> parser_{nullptr,
                                                                              av_parser_close};
    AVPictureStructure lone_field_ = AV_PICTURE_STRUCTURE_UNKNOWN;
};

}  // namespace

PacketList::PacketList(MovieFile& file) : file_(file) {
    scan();
    find_landmarks();
}

void PacketList::scan() {
    Inspector inspector(*file_.video().codecpar);
    std::vector<int> corrupt;
    bool keyed = false;
    while (const AVPacket* packet = file_.next()) {
        const int number = static_cast<int>(packets_.size());
        packets_.push_back(inspector.describe(*packet));
        // A player starts at the first keyframe of any kind, or at the start if there is none.
        const bool first_key =
            (packet->flags & AV_PKT_FLAG_KEY) != 0 && !std::exchange(keyed, true);
        if (number == 0 || first_key) {
            entries_ = {number};
            opening_.reset(allocated(av_packet_clone(packet)));
        } else if (packets_.back().entry) {
            entries_.push_back(number);
        }
        if ((packet->flags & AV_PKT_FLAG_CORRUPT) != 0) corrupt.push_back(number);
        for (const AVPacketSideDataType type : {AV_PKT_DATA_PALETTE, AV_PKT_DATA_NEW_EXTRADATA}) {
            size_t size = 0;
            if (const uint8_t* bytes = av_packet_get_side_data(packet, type, &size))
                settings_.push_back({number, type, {bytes, bytes + size}});
        }
    }
    for (const int number : corrupt) {
        // A join breaks the count of a stream's transport packets, just before a keyframe.
        const auto after = std::ranges::lower_bound(entries_, number);
        if (!file_.is_joinable() || after == entries_.end() || *after > number + 2)
            fail_as_damaged("a frame is incomplete");
    }
    if (packets_.empty()) throw Error("the movie has no frames");
    const Packet& first = packets_.front();
    const Packet& last = packets_.back();
    const bool timed = first.dts != AV_NOPTS_VALUE && last.dts != AV_NOPTS_VALUE;
    file_.check_complete(std::ssize(packets_), timed ? last.dts + last.duration - first.dts : 0);
    for (int number = 0; number < entries_.front(); ++number) packets_[number].shown = false;
    packets_[entries_.front()].entry = true;
}

void PacketList::find_landmarks() {
    // An edit list may use the same bytes twice.
    std::map<int64_t, int> uses;
    for (const int entry : entries_) ++uses[packets_[entry].position];
    const AVCodecID id = file_.video().codecpar->codec_id;
    if (id == AV_CODEC_ID_GIF || id == AV_CODEC_ID_APNG) return;  // Their demuxers keep state.
    for (const int entry : entries_) {
        const int64_t position = packets_[entry].position;
        if (position >= 0 && uses[position] == 1) landmarks_.push_back(entry);
    }
}

const AVPacket& PacketList::read(int number) {
    const bool in_order = number == next_;
    AVPacket* packet = in_order ? read_on_to(number) : jump_to(number);
    if (packet == nullptr) {
        file_.rewind();
        next_ = 0;
        packet = read_on_to(number);
    }
    if (packet == nullptr) fail_as_damaged("a frame is missing");
    if (packets_[number].entry) {
        std::map<AVPacketSideDataType, const Setting*> in_force;
        for (const Setting& setting : settings_) {
            if (setting.number <= number) in_force[setting.type] = &setting;
        }
        for (const auto& [type, setting] : in_force) {
            std::ranges::copy(setting->bytes, allocated(av_packet_new_side_data(
                                                  packet, type, setting->bytes.size())));
        }
    }
    packet->pts = number;
    packet->dts = AV_NOPTS_VALUE;
    packet->flags &= ~AV_PKT_FLAG_DISCARD;
    return *packet;
}

/// Null if the packets are not those that were listed.
AVPacket* PacketList::read_on_to(int number) {
    AVPacket* packet = nullptr;
    for (int at = std::exchange(next_, -1); at <= number; ++at) {
        packet = file_.next();
        if (packet == nullptr || packet->size != packets_[at].size) return nullptr;
    }
    next_ = number + 1;
    return packet;
}

/// Null if seeking does not find it.
AVPacket* PacketList::jump_to(int number) {
    const auto after = std::ranges::upper_bound(landmarks_, number);
    const int landmark = after == landmarks_.begin() ? 0 : after[-1];
    if (next_ >= landmark && next_ <= number) return read_on_to(number);
    if (after == landmarks_.begin()) return nullptr;
    // Containers differ in which timestamp they seek by, and some need a run-up.
    const int earlier = after - landmarks_.begin() > 1 ? after[-2] : 0;
    for (const int from : {landmark, earlier}) {
        for (const int64_t timestamp : {packets_[from].pts, packets_[from].dts}) {
            if (AVPacket* packet = land_on(landmark, from, timestamp))
                return landmark == number ? packet : read_on_to(number);
        }
    }
    return nullptr;
}

AVPacket* PacketList::land_on(int landmark, int from, int64_t timestamp) {
    next_ = -1;
    if (!file_.seek(std::max<int64_t>(packets_[from].position, 0), timestamp)) return nullptr;
    const Packet& wanted = packets_[landmark];
    AVPacket* packet = file_.next();
    while (packet != nullptr && packet->pos < wanted.position) packet = file_.next();
    if (packet == nullptr || packet->pos != wanted.position || packet->size != wanted.size)
        return nullptr;
    next_ = landmark + 1;
    return packet;
}

}  // namespace rainshot
