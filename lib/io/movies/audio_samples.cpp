#include "io/movies/audio_samples.h"

#include <algorithm>
#include <cstdlib>

extern "C" {
#include <libswresample/swresample.h>
}

namespace rainshot {

void AudioSamples::ResamplerFree::operator()(SwrContext* resampler) const {
    swr_free(&resampler);
}

AudioSamples::AudioSamples(AudioReader reader, const AVCodecContext& encoder)
    : reader_(std::move(reader)), encoder_(encoder), resampler_(allocated(swr_alloc())) {
    const AVStream& stream = *reader_.stream();
    const AVCodec* codec = avcodec_find_decoder(stream.codecpar->codec_id);
    if (codec == nullptr) reader_.check(AVERROR_DECODER_NOT_FOUND);
    decoder_.reset(allocated(avcodec_alloc_context3(codec)));
    reader_.check(avcodec_parameters_to_context(decoder_.get(), stream.codecpar));
    decoder_->pkt_timebase = stream.time_base;
    reader_.check(avcodec_open2(decoder_.get(), codec, nullptr));
}

FrameHandle AudioSamples::new_frame() const {
    FrameHandle frame(allocated(av_frame_alloc()));
    frame->format = encoder_.sample_fmt;
    frame->sample_rate = encoder_.sample_rate;
    reader_.check(av_channel_layout_copy(&frame->ch_layout, &encoder_.ch_layout));
    return frame;
}

void AudioSamples::copy(int64_t first, int count, AVFrame& frame, int offset) {
    if (!block_ && !next_block()) return;
    do {
        const int64_t block_end = block_start_ + block_->nb_samples;
        const int64_t from = std::max(first, block_start_);
        const int64_t to = std::min(first + count, block_end);
        if (from < to) {
            av_samples_copy(frame.extended_data, block_->extended_data,
                            offset + static_cast<int>(from - first),
                            static_cast<int>(from - block_start_), static_cast<int>(to - from),
                            encoder_.ch_layout.nb_channels, encoder_.sample_fmt);
        }
        if (block_end >= first + count) return;
    } while (next_block());
}

bool AudioSamples::decode() {
    int status = 0;
    while ((status = avcodec_receive_frame(decoder_.get(), decoded_.get())) == AVERROR(EAGAIN)) {
        reader_.check(avcodec_send_packet(decoder_.get(), reader_.next_packet()));
    }
    if (status == AVERROR_EOF) return false;
    reader_.check(status);
    return true;
}

bool AudioSamples::next_block() {
    if (!decode()) return false;
    AVChannelLayout& layout = decoded_->ch_layout;
    if (layout.order == AV_CHANNEL_ORDER_UNSPEC)
        av_channel_layout_default(&layout, layout.nb_channels);

    // Timestamps may be rounded to milliseconds, so only a real gap or overlap moves a block.
    const int tolerance = encoder_.sample_rate / 100;
    if (block_) block_start_ += block_->nb_samples;
    if (const int64_t timestamp = decoded_->best_effort_timestamp; timestamp != AV_NOPTS_VALUE) {
        const int64_t position = av_rescale_q(
            timestamp - reader_.origin(), reader_.stream()->time_base, {1, encoder_.sample_rate});
        if (!block_ || std::abs(position - block_start_) > tolerance) block_start_ = position;
    }
    block_ = new_frame();
    reader_.check(swr_convert_frame(resampler_.get(), block_.get(), decoded_.get()));
    return true;
}

}  // namespace rainshot
