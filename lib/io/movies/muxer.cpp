#include "io/movies/muxer.h"

#include <fmt/format.h>

namespace rainshot {

Muxer::Muxer(const std::filesystem::path& path, FrameRate rate) : file_(path) {
    quieten_libav();
    const AVOutputFormat* container = av_guess_format(nullptr, path.filename().c_str(), nullptr);
    // The prefix keeps a name with a colon from being taken for a URL.
    const std::string url = "file:" + file_.temporary().string();
    AVFormatContext* context = nullptr;
    check(avformat_alloc_output_context2(&context, container, nullptr, url.c_str()));
    context_.reset(context);
    // WebM would otherwise get random ids.
    context->flags |= AVFMT_FLAG_BITEXACT;
    if (!has_boxes()) return;
    check(av_opt_set(context->priv_data, "movflags", "+faststart+write_colr", 0));
    // The default timescale is milliseconds. This one divides a frame exactly, at 48 kHz or more.
    const int ticks = rate.numerator * (1 + 47999 / rate.numerator);
    set_option("movie_timescale", ticks);
}

CodecHandle Muxer::new_encoder(const char* name) const {
    const AVCodec* codec = avcodec_find_encoder_by_name(name);
    if (codec == nullptr) fail(fmt::format("this FFmpeg was built without {}", name));
    return CodecHandle(allocated(avcodec_alloc_context3(codec)));
}

AVStream& Muxer::add_stream(AVCodecContext& encoder) {
    encoder.flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    check(avcodec_open2(&encoder, nullptr, nullptr));
    AVStream& stream = *allocated(avformat_new_stream(context_.get(), nullptr));
    check(avcodec_parameters_from_context(stream.codecpar, &encoder));
    stream.time_base = encoder.time_base;
    return stream;
}

AVStream& Muxer::add_stream(const AVStream& source) {
    AVStream& stream = *allocated(avformat_new_stream(context_.get(), nullptr));
    check(avcodec_parameters_copy(stream.codecpar, source.codecpar));
    stream.codecpar->codec_tag = 0;  // The source's tag suits only its own container.
    stream.time_base = source.time_base;
    return stream;
}

bool Muxer::has_boxes() const {
    return av_match_name(context_->oformat->name, "mov,mp4") != 0;
}

void Muxer::set_option(const char* name, int64_t value) {
    check(av_opt_set_int(context_->priv_data, name, value, 0));
}

void Muxer::label(AVStream& video, const std::string& key, const std::string& text) {
    // These two go into a timecode track, though only a MOV's has a place for the reel.
    const bool in_track = key == "timecode" || key == "reel_name";
    if (in_track && has_boxes()) check(av_dict_set(&video.metadata, key.c_str(), text.c_str(), 0));
    if (key == "timecode" && has_boxes()) return;
    check(av_dict_set(&context_->metadata, key.c_str(), text.c_str(), 0));
    // Without this, MP4 and MOV keep only the few keys that iTunes has.
    if (has_boxes()) check(av_opt_set(context_->priv_data, "movflags", "+use_metadata_tags", 0));
}

void Muxer::start() {
    check(avio_open(&context_->pb, context_->url, AVIO_FLAG_WRITE));
    check(avformat_write_header(context_.get(), nullptr));
}

void Muxer::encode(AVCodecContext& encoder, const AVFrame* frame, const AVStream& stream) {
    encode(encoder, frame, [&](AVPacket& packet) { write(packet, encoder.time_base, stream); });
}

void Muxer::encode(AVCodecContext& encoder, const AVFrame* frame, const PacketTaker& take) {
    check(avcodec_send_frame(&encoder, frame));
    while (true) {
        const int status = avcodec_receive_packet(&encoder, packet_.get());
        if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) return;
        check(status);
        // Without a duration the movie loses its last frame.
        if (encoder.codec_type == AVMEDIA_TYPE_VIDEO) packet_->duration = 1;
        take(*packet_);
    }
}

void Muxer::write(AVPacket& packet, AVRational time_base, const AVStream& stream) {
    packet.stream_index = stream.index;
    av_packet_rescale_ts(&packet, time_base, stream.time_base);
    check(av_interleaved_write_frame(context_.get(), &packet));
}

void Muxer::finish(SealPlace place, std::string_view fingerprint) {
    check(av_write_trailer(context_.get()));
    check(avio_closep(&context_->pb));
    commit_sealed(file_, place, fingerprint);
}

void Muxer::check(int status) const {
    if (status < 0) fail(status_text(status));
}

}  // namespace rainshot
