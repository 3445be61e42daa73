#include "io/movies/audio_reader.h"

#include "base/core/error.h"

namespace rainshot {
namespace {

const AVStream* best_stream(AVFormatContext& context, AVMediaType type) {
    const int index = av_find_best_stream(&context, type, -1, -1, nullptr, 0);
    if (index < 0) return nullptr;
    const AVStream* stream = context.streams[index];
    return (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) != 0 ? nullptr : stream;
}

}  // namespace

AudioReader::AudioReader(std::filesystem::path file) : file_(std::move(file)) {
    std::error_code ignored;
    if (!is_regular_file(file_, ignored)) throw Error({file_.string()}, "there is no such file");
    check(open_local(file_, "mov,matroska,avi,mxf,mpegts,wav,w64,aiff,caf,flac,mp3,ogg,aac",
                     context_));
    AVFormatContext* context = context_.get();
    check(avformat_find_stream_info(context, nullptr));

    stream_ = best_stream(*context, AVMEDIA_TYPE_AUDIO);
    if (stream_ == nullptr) return;
    const AVStream* video = best_stream(*context, AVMEDIA_TYPE_VIDEO);
    const AVStream& leader = video != nullptr ? *video : *stream_;
    if (leader.start_time != AV_NOPTS_VALUE)
        origin_ = av_rescale_q(leader.start_time, leader.time_base, stream_->time_base);
    for (unsigned i = 0; i < context->nb_streams; ++i) {
        if (context->streams[i] != stream_) context->streams[i]->discard = AVDISCARD_ALL;
    }
}

AVPacket* AudioReader::next_packet() {
    do {
        av_packet_unref(packet_.get());
        const int status = av_read_frame(context_.get(), packet_.get());
        if (status == AVERROR_EOF) return nullptr;
        check(status);
    } while (packet_->stream_index != stream_->index);
    return packet_.get();
}

void AudioReader::check(int status) const {
    if (status < 0) throw Error({file_.string()}, "cannot read its sound: " + status_text(status));
}

}  // namespace rainshot
