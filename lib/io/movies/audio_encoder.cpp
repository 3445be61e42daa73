#include "io/movies/audio_encoder.h"

#include <fmt/format.h>
#include <algorithm>
#include <numeric>

namespace rainshot {
namespace {

constexpr int most_aac_channels = 16;

/// The source's own layout, if AAC has it. Otherwise the channels keep their order in one without
/// a channel for low frequencies, which would lose all the others. Spare channels are silent.
uint64_t aac_layout(const AVChannelLayout& source) {
    constexpr auto plain = std::to_array<uint64_t>(
        {AV_CH_LAYOUT_MONO, AV_CH_LAYOUT_STEREO, AV_CH_LAYOUT_SURROUND, AV_CH_LAYOUT_4POINT0,
         AV_CH_LAYOUT_5POINT0_BACK, AV_CH_LAYOUT_6POINT0, AV_CH_LAYOUT_7POINT0,
         AV_CH_LAYOUT_OCTAGONAL, AV_CH_LAYOUT_HEXADECAGONAL});
    constexpr auto others = std::to_array<uint64_t>(
        {AV_CH_LAYOUT_2POINT1, AV_CH_LAYOUT_3POINT1, AV_CH_LAYOUT_QUAD, AV_CH_LAYOUT_4POINT1,
         AV_CH_LAYOUT_5POINT1_BACK, AV_CH_LAYOUT_6POINT1, AV_CH_LAYOUT_7POINT1});
    uint64_t own = source.order == AV_CHANNEL_ORDER_NATIVE ? source.u.mask : 0;
    if (own == AV_CH_LAYOUT_5POINT1) own = AV_CH_LAYOUT_5POINT1_BACK;  // The one that players know.
    if (std::ranges::contains(others, own)) return own;
    return plain.at(std::min<size_t>(source.nb_channels, plain.size()) - 1);
}

CodecHandle pcm_encoder(const Muxer& muxer, const SampleFormat& source) {
    const bool shallow = av_get_bytes_per_sample(source.type) <= 2;
    CodecHandle encoder = muxer.new_encoder(shallow ? "pcm_s16le" : "pcm_s24le");
    encoder->sample_fmt = shallow ? AV_SAMPLE_FMT_S16 : AV_SAMPLE_FMT_S32;
    encoder->sample_rate = source.rate;
    encoder->ch_layout = source.layout;
    if (source.layout.order == AV_CHANNEL_ORDER_UNSPEC)
        av_channel_layout_default(&encoder->ch_layout, source.channels());
    return encoder;
}

CodecHandle aac_encoder(const Muxer& muxer, const SampleFormat& source) {
    if (source.channels() > most_aac_channels) {
        muxer.fail(fmt::format("the sound has {} channels, and AAC holds {}; use a .mov",
                               source.channels(), most_aac_channels));
    }
    CodecHandle encoder = muxer.new_encoder("aac");
    encoder->sample_fmt = AV_SAMPLE_FMT_FLTP;
    encoder->sample_rate = source.rate == 44100 ? 44100 : 48000;
    muxer.check(av_channel_layout_from_mask(&encoder->ch_layout, aac_layout(source.layout)));
    encoder->bit_rate = int64_t{128000} * source.channels();
    // The default search smears a sudden sound, and is slower.
    muxer.check(av_opt_set(encoder->priv_data, "aac_coder", "fast", 0));
    // Two of these replace a channel's sound with a likeness, and the third overshoots until it
    // clips where a loud tone sets in.
    for (const char* tool : {"aac_is", "aac_pns", "aac_tns"})
        muxer.check(av_opt_set_int(encoder->priv_data, tool, 0, 0));
    return encoder;
}

CodecHandle opus_encoder(const Muxer& muxer, const SampleFormat& source) {
    constexpr auto layouts = std::to_array<uint64_t>(
        {AV_CH_LAYOUT_MONO, AV_CH_LAYOUT_STEREO, AV_CH_LAYOUT_SURROUND, AV_CH_LAYOUT_QUAD,
         AV_CH_LAYOUT_5POINT0_BACK, AV_CH_LAYOUT_5POINT1_BACK, AV_CH_LAYOUT_6POINT1,
         AV_CH_LAYOUT_7POINT1});
    CodecHandle encoder = muxer.new_encoder("libopus");
    encoder->sample_fmt = AV_SAMPLE_FMT_FLT;
    encoder->sample_rate = 48000;
    encoder->bit_rate = int64_t{96000} * source.channels();
    if (source.channels() <= std::ssize(layouts)) {
        // FFmpeg 5.1 shuffles five or seven channels unless told that they are surround sound. That
        // would filter the fourth of seven, so seven without a channel for low frequencies get a
        // spare.
        const bool spare = source.channels() == 7 &&
                           av_channel_layout_subset(&source.layout, AV_CH_LOW_FREQUENCY) == 0;
        const int channels = source.channels() + (spare ? 1 : 0);
        muxer.check(av_channel_layout_from_mask(&encoder->ch_layout, layouts.at(channels - 1)));
        if (channels == 5 || channels == 7)
            muxer.check(av_opt_set_int(encoder->priv_data, "mapping_family", 1, 0));
    } else {
        encoder->ch_layout.nb_channels = source.channels();
        muxer.check(av_opt_set_int(encoder->priv_data, "mapping_family", 255, 0));  // No positions.
    }
    return encoder;
}

CodecHandle encoder_for(const Muxer& muxer, const SampleFormat& source) {
    const auto compressed = muxer.is("webm") ? opus_encoder : aac_encoder;
    CodecHandle encoder = (muxer.is("mov") ? pcm_encoder : compressed)(muxer, source);
    encoder->time_base = {1, encoder->sample_rate};
    return encoder;
}

/// Given a loud, pure tone and bits to spare, FFmpeg's AAC encoder refines its steps until they
/// overflow, and distorts it. Noise some 55 dB down, which the tone masks, takes up those bits.
void dither_if_loud(std::span<float> samples, std::minstd_rand& random) {
    const float energy = std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0F);
    if (energy < 0.14F * static_cast<float>(samples.size())) return;
    std::uniform_real_distribution<float> noise(-0.0015F, 0.0015F);
    for (float& sample : samples) sample += noise(random);
}

}  // namespace

AudioEncoder::AudioEncoder(Muxer& muxer, const SampleFormat& source)
    : muxer_(muxer),
      channels_(source.channels()),
      encoder_(encoder_for(muxer, source)),
      stream_(muxer.add_stream(*encoder_)) {
    muxer.check(open_resampler({encoder_->ch_layout, AV_SAMPLE_FMT_FLT, rate()},
                               {encoder_->ch_layout, encoder_->sample_fmt, rate()}, converter_));
}

void AudioEncoder::encode(std::span<const float> samples, const Muxer::PacketTaker& take) {
    if (samples.empty()) {
        muxer_.encode(*encoder_, nullptr, take);
        return;
    }
    const size_t count = samples.size() / channels_;
    if (const size_t width = encoder_->ch_layout.nb_channels; count * width > samples.size()) {
        padded_.assign(count * width, 0.0F);
        for (size_t i = 0; i < count; ++i)
            std::copy_n(&samples[i * channels_], channels_, &padded_[i * width]);
        samples = padded_;
    }
    const FrameHandle frame(allocated(av_frame_alloc()));
    frame->format = encoder_->sample_fmt;
    frame->sample_rate = rate();
    frame->ch_layout = encoder_->ch_layout;
    frame->nb_samples = static_cast<int>(count);
    frame->pts = encoded_;
    encoded_ += frame->nb_samples;
    muxer_.check(av_frame_get_buffer(frame.get(), 0));
    const auto* bytes = reinterpret_cast<const uint8_t*>(samples.data());
    muxer_.check(swr_convert(converter_.get(), frame->extended_data, frame->nb_samples, &bytes,
                             frame->nb_samples));
    for (int channel = 0; encoder_->codec_id == AV_CODEC_ID_AAC && channel < channels_; ++channel)
        dither_if_loud({reinterpret_cast<float*>(frame->extended_data[channel]), count}, random_);
    muxer_.encode(*encoder_, frame.get(), take);
}

}  // namespace rainshot
