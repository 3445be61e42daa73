#include "io/movies/audio_decoder.h"

#include <fmt/format.h>
#include <algorithm>

namespace rainshot {
namespace {

/// How far into `packet` a tag reaches, or 0 if it holds none. Joining MP3 files leaves their tags
/// among the packets, and a cover picture can span many.
int64_t tag_reach(const AVPacket& packet) {
    const std::string_view bytes(reinterpret_cast<const char*>(packet.data), packet.size);
    const bool trailer = bytes.starts_with("TAG") || bytes.starts_with("APETAGEX");
    const size_t start = trailer ? bytes.find("ID3") : 0;
    constexpr size_t header = 10;
    if (start > bytes.size() || bytes.size() - start < header || bytes.substr(start, 3) != "ID3")
        return trailer ? 1 : 0;
    int64_t size = 0;
    for (const char digit : bytes.substr(start + 6, 4)) size = size << 7 | (digit & 0x7f);
    return static_cast<int64_t>(start + header) + size;
}

}  // namespace

AudioDecoder::AudioDecoder(const std::filesystem::path& file, int track) : reader_(file, track) {
    const AVStream& stream = *reader_.stream();
    const AVCodec* codec = avcodec_find_decoder(stream.codecpar->codec_id);
    if (codec == nullptr) reader_.check(AVERROR_DECODER_NOT_FOUND);
    decoder_.reset(allocated(avcodec_alloc_context3(codec)));
    reader_.check(avcodec_parameters_to_context(decoder_.get(), stream.codecpar));
    decoder_->pkt_timebase = stream.time_base;
    // Lossy formats' checksums are often wrong in files that are whole.
    if ((avcodec_descriptor_get(codec->id)->props & AV_CODEC_PROP_LOSSY) == 0)
        decoder_->err_recognition = AV_EF_CRCCHECK | AV_EF_EXPLODE;
    reader_.check(avcodec_open2(decoder_.get(), codec, nullptr));
}

const AVFrame* AudioDecoder::next() {
    int status = 0;
    while ((status = avcodec_receive_frame(decoder_.get(), frame_.get())) < 0) {
        if (status == AVERROR_EOF) {
            check_ending();
            return nullptr;
        }
        if (status == AVERROR(EAGAIN)) {
            feed();
        } else {
            ++failures_;
        }
    }
    if (started_ && failures_ > 0) fail_as_damaged();
    failures_ = 0;
    place();
    started_ = true;
    return frame_.get();
}

void AudioDecoder::feed() {
    const bool tagged =
        decoder_->codec_id == AV_CODEC_ID_MP3 || decoder_->codec_id == AV_CODEC_ID_MP2;
    const AVPacket* packet = reader_.next_packet();
    bool after_tag = false;
    for (int64_t tag_end = 0; tagged && packet != nullptr && packet->pos >= 0;
         packet = reader_.next_packet()) {
        if (packet->pos >= tag_end) tag_end = packet->pos + tag_reach(*packet);
        if (packet->pos >= tag_end) break;
        after_tag = true;
    }
    // What looked like a packet inside a tag may have swallowed the start of the next.
    if (avcodec_send_packet(decoder_.get(), packet) < 0 && !after_tag) ++failures_;
}

void AudioDecoder::place() {
    start_ = end_;
    if (const int64_t timestamp = frame_->best_effort_timestamp; timestamp != AV_NOPTS_VALUE) {
        const double tick = av_q2d(reader_.stream()->time_base);
        last_timestamp_ = static_cast<double>(timestamp) * tick;
        // Sound alone plays straight on, since its timestamps go astray where files were joined.
        if (reader_.has_pictures())
            start_ = static_cast<double>(timestamp - reader_.origin()) * tick;
    }
    end_ = start_ + static_cast<double>(frame_->nb_samples) / frame_->sample_rate;
}

void AudioDecoder::check_ending() const {
    if (failures_ > (started_ ? 1 : 0) && (!started_ || reader_.has_pictures())) fail_as_damaged();
    constexpr double padding = 0.25;
    const double reached = std::max(end_, last_timestamp_ + end_ - start_);
    if (const auto length = reader_.promised_length(); length && reached < *length - padding)
        reader_.fail(fmt::format("it is cut short, at {:.2f} of {:.2f} seconds", reached, *length));
}

void AudioDecoder::fail_as_damaged() const {
    reader_.fail(fmt::format("it is damaged at {:.2f} seconds", end_));
}

}  // namespace rainshot
