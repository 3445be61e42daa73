#include "io/movies/movie_file.h"

#include <fmt/format.h>

#include <mutex>
#include <span>

#include "base/core/error.h"

namespace rainshot {
namespace {

/// Matroska's demuxer skips what is damaged or missing, and says so only in the log.
class DemuxerErrorWatch {
public:
    explicit DemuxerErrorWatch(const AVFormatContext& demuxer)
        : watched_(av_match_name("matroska", demuxer.iformat->name) != 0 ? &demuxer : nullptr) {
        static std::once_flag once;
        std::call_once(once, av_log_set_callback, on_log);
        active = this;
    }
    DemuxerErrorWatch(const DemuxerErrorWatch&) = delete;
    DemuxerErrorWatch& operator=(const DemuxerErrorWatch&) = delete;
    ~DemuxerErrorWatch() { active = nullptr; }

    void check() const {
        if (failed_) fail_as_damaged("part of it is unreadable");
    }

private:
    static void on_log(void* source, int level, const char* /*format*/, va_list /*values*/) {
        if (active != nullptr && source != nullptr && source == active->watched_ &&
            level <= AV_LOG_ERROR) {
            active->failed_ = true;
        }
    }

    static inline thread_local DemuxerErrorWatch* active = nullptr;
    const void* watched_;
    bool failed_ = false;
};

}  // namespace

void fail_as_damaged(std::string_view detail) {
    throw Error(fmt::format("the movie is damaged or cut short ({})", detail));
}

void check_undamaged(int status) {
    if (status < 0) fail_as_damaged(status_text(status));
}

MovieFile::MovieFile(const std::filesystem::path& file) : packet_(allocated(av_packet_alloc())) {
    if (open_local(file, "mov,matroska,avi,mxf,mpegts", demuxer_) < 0) {
        throw Error("not a picture, nor a whole MP4, MOV, Matroska, WebM, AVI or MXF movie");
    }
    if (std::string_view(demuxer_->iformat->name) == "mpegts") {
        throw Error(
            "MPEG-TS cannot be read frame by frame; rewrap it: ffmpeg -i IN -c copy OUT.mov");
    }
    const DemuxerErrorWatch watch(*demuxer_);
    check_undamaged(avformat_find_stream_info(demuxer_.get(), nullptr));
    watch.check();
    for (AVStream* stream : std::span(demuxer_->streams, demuxer_->nb_streams)) {
        const bool cover_art = (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) != 0;
        if (video_ == nullptr && stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO && !cover_art) {
            video_ = stream;
        } else {
            stream->discard = AVDISCARD_ALL;
        }
    }
    if (video_ == nullptr) throw Error("the file has no video");
}

AVRational MovieFile::declared_rate() const {
    return av_guess_frame_rate(demuxer_.get(), video_, nullptr);
}

int MovieFile::promised_packets() const {
    return avformat_index_get_entries_count(video_);
}

const AVPacket* MovieFile::next() {
    const DemuxerErrorWatch watch(*demuxer_);
    while (true) {
        av_packet_unref(packet_.get());
        const int status = av_read_frame(demuxer_.get(), packet_.get());
        watch.check();
        if (status == AVERROR_EOF) return nullptr;
        check_undamaged(status);
        if (packet_->stream_index != video_->index) continue;
        if ((packet_->flags & AV_PKT_FLAG_CORRUPT) != 0) fail_as_damaged("a frame is incomplete");
        return packet_.get();
    }
}

bool MovieFile::seek(int64_t timestamp) {
    return av_seek_frame(demuxer_.get(), video_->index, timestamp, AVSEEK_FLAG_BACKWARD) >= 0;
}

}  // namespace rainshot
