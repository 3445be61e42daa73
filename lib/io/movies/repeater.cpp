#include "io/movies/repeater.h"

#include <algorithm>
#include <cmath>

namespace rainshot {

int64_t movie_length(const Delivery& delivery, const OutputSettings& settings) {
    if (!settings.duration) return std::ssize(delivery.frames);
    return std::max<int64_t>(1, std::llround(*settings.duration * delivery.rate.per_second()));
}

Repeater::Repeater(Muxer& muxer, const Delivery& delivery, const OutputSettings& settings)
    : muxer_(muxer),
      period_(std::ssize(delivery.frames)),
      length_(movie_length(delivery, settings)) {
    if (length_ > period_) packets_.emplace(muxer.target());
}

void Repeater::encode(AVCodecContext& encoder, AVFrame& frame, const AVStream& stream) {
    if (frame.pts >= length_) return;
    // A fresh start where the last repeat ends leaves no frame of it that needs a later one.
    const bool cut = packets_ && frame.pts > 0 && frame.pts == length_ % period_;
    frame.pict_type = cut ? AV_PICTURE_TYPE_I : AV_PICTURE_TYPE_NONE;
    if (cut) av_opt_set_int(encoder.priv_data, "forced-idr", 1, 0);  // Only H.264 and HEVC need it.
    send(encoder, &frame, stream);
}

void Repeater::send(AVCodecContext& encoder, const AVFrame* frame, const AVStream& stream) {
    muxer_.encode(encoder, frame, [&](AVPacket& packet) {
        if (packets_) packets_->append(packet);
        muxer_.write(packet, encoder.time_base, stream);
    });
}

void Repeater::finish(AVCodecContext& encoder, const AVStream& stream, SoundTrack* sound) {
    send(encoder, nullptr, stream);
    for (int64_t start = period_; start < length_; start += period_) {
        for (int64_t i = 0; i < packets_->size(); ++i) {
            AVPacket& packet = packets_->at(i);
            packet.pts += start;
            packet.dts += start;
            if (packet.pts >= length_) break;
            muxer_.write(packet, encoder.time_base, stream);
            if (sound != nullptr) sound->write_until(start + i + 1);
        }
    }
}

}  // namespace rainshot
