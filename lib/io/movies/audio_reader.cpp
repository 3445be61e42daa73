#include "io/movies/audio_reader.h"

#include <fmt/format.h>
#include <algorithm>
#include <fstream>
#include <span>
#include <vector>

#include "base/core/error.h"

namespace rainshot {
namespace {

bool is_cover(const AVStream* stream) {
    return (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) != 0;
}

AVStream* best_stream(AVFormatContext& context, AVMediaType type) {
    const int index = av_find_best_stream(&context, type, -1, -1, nullptr, 0);
    return index < 0 || is_cover(context.streams[index]) ? nullptr : context.streams[index];
}

std::string_view language_of(const AVStream& stream) {
    const AVDictionaryEntry* entry = av_dict_get(stream.metadata, "language", nullptr, 0);
    return entry != nullptr ? entry->value : "und";
}

/// Tracks in other languages, and commentaries, are alternatives instead of channels.
std::vector<AVStream*> tracks_with(AVStream& best, std::span<AVStream*> streams) {
    constexpr int aside = AV_DISPOSITION_COMMENT | AV_DISPOSITION_DUB |
                          AV_DISPOSITION_VISUAL_IMPAIRED | AV_DISPOSITION_HEARING_IMPAIRED;
    const auto is_channel = [&](const AVStream& stream) {
        const AVCodecParameters& sound = *stream.codecpar;
        return sound.codec_type == AVMEDIA_TYPE_AUDIO && sound.ch_layout.nb_channels == 1 &&
               sound.codec_id == best.codecpar->codec_id && (stream.disposition & aside) == 0 &&
               language_of(stream) == language_of(best);
    };
    std::vector<AVStream*> tracks;
    for (AVStream* stream : streams) {
        if (stream == &best || (is_channel(best) && is_channel(*stream))) tracks.push_back(stream);
    }
    return tracks;
}

/// libav plays a WAV as far as it goes, and does not tell that its header promised more.
bool is_short_wav(const std::filesystem::path& file, int64_t size) {
    std::array<char, 8> header{};
    std::ifstream(file, std::ios::binary).read(header.data(), header.size());
    int64_t promised = 0;
    for (int i = 7; i >= 4; --i) promised = promised << 8 | static_cast<uint8_t>(header.at(i));
    // A recorder that cannot seek leaves a huge size, and some count the header itself.
    return std::string_view(header.data(), 4) == "RIFF" && promised < 0x7fff0000 &&
           promised > size + 64;
}

}  // namespace

AudioReader::AudioReader(std::filesystem::path file, int track) : file_(std::move(file)) {
    std::error_code ignored;
    if (!is_regular_file(file_, ignored)) throw Error({file_.string()}, "there is no such file");
    check(open_local(file_, context_));
    AVFormatContext* context = context_.get();
    check(avformat_find_stream_info(context, nullptr));

    AVStream* best = best_stream(*context, AVMEDIA_TYPE_AUDIO);
    if (best == nullptr) return;
    const std::span streams(context->streams, context->nb_streams);
    const std::vector<AVStream*> tracks = tracks_with(*best, streams);
    tracks_ = static_cast<int>(tracks.size());
    stream_ = tracks.at(track);
    const AVStream* video = best_stream(*context, AVMEDIA_TYPE_VIDEO);
    has_pictures_ = video != nullptr;
    const AVStream& leader = has_pictures_ ? *video : *stream_;
    if (leader.start_time != AV_NOPTS_VALUE)
        origin_ = av_rescale_q(leader.start_time, leader.time_base, stream_->time_base);
    for (AVStream* stream : streams) {
        if (stream != stream_) stream->discard = AVDISCARD_ALL;
    }
    if (is_cut_short()) fail("the file is cut short");
}

bool AudioReader::is_cut_short() const {
    const int64_t size = avio_size(context_->pb);
    const AVIndexEntry* last =
        avformat_index_get_entry(stream_, avformat_index_get_entries_count(stream_) - 1);
    return (last != nullptr && last->size > 0 && last->pos + last->size > size) ||
           (!has_pictures_ && is_short_wav(file_, size));
}

std::optional<double> AudioReader::declared_end() const {
    if (context_->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE ||
        stream_->duration == AV_NOPTS_VALUE)
        return std::nullopt;
    const int64_t start = stream_->start_time == AV_NOPTS_VALUE ? 0 : stream_->start_time - origin_;
    return static_cast<double>(start + stream_->duration) * av_q2d(stream_->time_base);
}

std::optional<double> AudioReader::promised_length() const {
    const std::span streams(context_->streams, context_->nb_streams);
    if (context_->duration_estimation_method != AVFMT_DURATION_FROM_STREAM ||
        context_->duration == AV_NOPTS_VALUE ||
        std::ssize(streams) - std::ranges::count_if(streams, is_cover) > 1)
        return std::nullopt;
    return static_cast<double>(context_->duration) / AV_TIME_BASE;
}

AVPacket* AudioReader::next_packet() {
    do {
        av_packet_unref(packet_.get());
        const int status = av_read_frame(context_.get(), packet_.get());
        // Some demuxers have other words for the end, when it follows padding or a tag.
        if (status == AVERROR_EOF ||
            (status < 0 && avio_feof(context_->pb) != 0 && context_->pb->error == 0))
            return nullptr;
        check(status);
    } while (packet_->stream_index != stream_->index || packet_->size == 0);
    return packet_.get();
}

void AudioReader::check(int status) const {
    if (status < 0) fail(status_text(status));
}

void AudioReader::fail(std::string_view cause) const {
    throw Error({file_.string()}, fmt::format("cannot read its sound: {}", cause));
}

}  // namespace rainshot
