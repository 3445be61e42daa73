#include "io/movies/movie_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <mutex>
#include <span>

#include "base/core/error.h"

extern "C" {
#include <libavutil/intreadwrite.h>
}

namespace rainshot {
namespace {

/// Matroska's demuxer skips what is damaged or missing, and says so only in the log.
class DemuxerErrorWatch {
public:
    explicit DemuxerErrorWatch(const AVFormatContext& demuxer)
        : watched_(av_match_name("matroska", demuxer.iformat->name) != 0 ? &demuxer : nullptr) {
        static std::once_flag once;
        if (watched_ != nullptr) std::call_once(once, av_log_set_callback, on_log);
        active = this;
    }
    DemuxerErrorWatch(const DemuxerErrorWatch&) = delete;
    DemuxerErrorWatch& operator=(const DemuxerErrorWatch&) = delete;
    ~DemuxerErrorWatch() { active = nullptr; }

    void check() const {
        if (failed_) fail_as_damaged("part of it is unreadable");
    }

private:
    static void on_log(void* source, int level, const char* format, va_list values) {
        av_log_default_callback(source, level, format, values);
        if (active != nullptr && source != nullptr && source == active->watched_ &&
            level <= AV_LOG_ERROR) {
            active->failed_ = true;
        }
    }

    static inline thread_local DemuxerErrorWatch* active = nullptr;
    const void* watched_;
    bool failed_ = false;
};

/// A period that the clock cannot count was rounded, and FFmpeg's fraction for it may be near an
/// NTSC rate without being it.
AVRational unrounded(AVRational rate, AVRational tick) {
    const double nominal = av_q2d(rate) * 1.001;
    const bool countable = av_inv_q(av_mul_q(rate, tick)).den == 1;
    if (countable || std::abs(nominal / std::round(nominal) - 1) > 1e-4) return rate;
    return {static_cast<int>(std::lround(nominal)) * 1000, 1001};
}

/// Whether one of the RIFF chunks that make up an AVI ends after the file does.
bool has_cut_chunk(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    std::array<char, 8> head{};
    uintmax_t end = 0;
    while (stream.read(head.data(), head.size()) && std::string_view(head.data(), 4) == "RIFF") {
        const uint32_t size = AV_RL32(&head[4]);
        if (size == UINT32_MAX) return false;  // It was written to a pipe.
        end += head.size() + size;
        stream.seekg(static_cast<std::streamoff>(end));
    }
    return end > std::filesystem::file_size(file);
}

}  // namespace

void fail_as_damaged(std::string_view detail) {
    throw Error(fmt::format("the movie is damaged or cut short ({})", detail));
}

void check_undamaged(int status) {
    if (status < 0) fail_as_damaged(status_text(status));
}

MovieFile::MovieFile(std::filesystem::path file)
    : file_(std::move(file)), packet_(allocated(av_packet_alloc())) {
    rewind();
}

void MovieFile::rewind() {
    DemuxerHandle opened;
    // FFmpeg would also play text as a movie, and a still that the reader of pictures refused.
    if (open_local(file_, opened) < 0 ||
        av_match_name(opened->iformat->name, "tty,bin,adf,idf") != 0 ||
        std::string_view(opened->iformat->name).ends_with("_pipe")) {
        throw Error("not a picture, nor a whole movie");
    }
    const DemuxerErrorWatch watch(*opened);
    check_undamaged(avformat_find_stream_info(opened.get(), nullptr));
    watch.check();
    AVStream* video = nullptr;
    for (AVStream* stream : std::span(opened->streams, opened->nb_streams)) {
        const bool cover_art = (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) != 0;
        if (video == nullptr && stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO && !cover_art) {
            video = stream;
        } else {
            stream->discard = AVDISCARD_ALL;
        }
    }
    if (video == nullptr) throw Error("the file has no video");
    demuxer_ = std::move(opened);
    video_ = video;
}

bool MovieFile::has_sound() const {
    return std::ranges::any_of(
        std::span(demuxer_->streams, demuxer_->nb_streams),
        [](const AVStream* stream) { return stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO; });
}

std::vector<FrameRate> MovieFile::declared_rates() const {
    std::vector<FrameRate> rates;
    for (AVRational rate :
         {av_guess_frame_rate(demuxer_.get(), video_, nullptr), video_->avg_frame_rate}) {
        if (rate.den <= 0 || av_q2d(rate) < 0.01 || av_q2d(rate) > 1000) continue;
        rate = unrounded(rate, video_->time_base);
        FrameRate& reduced = rates.emplace_back();
        av_reduce(&reduced.numerator, &reduced.denominator, rate.num, rate.den, 1'000'000);
    }
    return rates;
}

bool MovieFile::is_open_ended() const {
    return is_joinable() || (demuxer_->iformat->flags & AVFMT_GENERIC_INDEX) != 0;
}

void MovieFile::check_complete(int64_t packets, int64_t ticks) const {
    // Other containers estimate their duration, or count the sound's in it.
    if (packets < avformat_index_get_entries_count(video_) ||
        (is("mxf") && std::max(packets, ticks) < video_->duration) ||
        (is("gif") && packets < video_->nb_frames) || (is("avi") && has_cut_chunk(file_))) {
        throw Error("the movie is cut short");
    }
}

AVPacket* MovieFile::next() {
    const DemuxerErrorWatch watch(*demuxer_);
    while (true) {
        av_packet_unref(packet_.get());
        const int status = av_read_frame(demuxer_.get(), packet_.get());
        watch.check();
        if (status == AVERROR_EOF) return nullptr;
        if (status == AVERROR(EAGAIN)) continue;
        check_undamaged(status);
        if (packet_->stream_index == video_->index && packet_->size > 0) return packet_.get();
    }
}

bool MovieFile::seek(int64_t position, int64_t timestamp) {
    // Times may repeat in a joined stream.
    if (is_joinable() && av_seek_frame(demuxer_.get(), -1, position, AVSEEK_FLAG_BYTE) >= 0)
        return true;
    return timestamp != AV_NOPTS_VALUE &&
           av_seek_frame(demuxer_.get(), video_->index, timestamp, AVSEEK_FLAG_BACKWARD) >= 0;
}

}  // namespace rainshot
