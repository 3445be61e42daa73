#include "io/movies/audio_samples.h"

#include <algorithm>
#include <cmath>

namespace rainshot {
namespace {

AVChannelLayout unlabelled(int channels) {
    AVChannelLayout layout{};
    layout.nb_channels = channels;
    return layout;
}

SampleFormat format_of(const AVFrame& frame) {
    const AVChannelLayout& layout = frame.ch_layout;
    return {layout.order == AV_CHANNEL_ORDER_NATIVE ? layout : unlabelled(layout.nb_channels),
            static_cast<AVSampleFormat>(frame.format), frame.sample_rate};
}

}  // namespace

AudioSurvey survey_audio(const std::filesystem::path& file, int tracks, double seconds) {
    AudioSurvey survey{.file = file, .tracks = tracks, .format = {}};
    SampleFormat& widest = survey.format;
    for (int track = 0; track < tracks; ++track) {
        AudioDecoder decoder(file, track);
        std::vector<SampleFormat> formats;

        const AVFrame* frame = nullptr;
        while ((frame = decoder.next()) != nullptr) {
            const SampleFormat format = format_of(*frame);
            if (!std::ranges::contains(formats, format)) formats.push_back(format);
            if (decoder.start() > seconds + 0.5) break;
        }
        for (const SampleFormat& format : formats) {
            if (widest.rate == 0) widest = format;
            if (format.channels() > widest.channels()) widest.layout = format.layout;
            widest.rate = std::max(widest.rate, format.rate);
        }

        ResamplerHandle trial;
        for (const SampleFormat& format : formats)
            decoder.reader().check(open_resampler(format, widest, trial));
        survey.uniform = survey.uniform && formats.size() == 1;
        survey.ended = survey.ended && frame == nullptr;
    }
    if (tracks > 1 && widest.rate > 0) widest.layout = unlabelled(tracks);
    return survey;
}

AudioSamples::AudioSamples(const AudioSurvey& survey, int rate)
    : format_{.layout = survey.tracks > 1 ? unlabelled(1) : survey.format.layout, .rate = rate} {
    for (int track = 0; track < survey.tracks; ++track)
        tracks_.push_back({AudioDecoder(survey.file, track)});
}

int64_t AudioSamples::read(int64_t first, std::span<float> samples) {
    std::ranges::fill(samples, 0.0F);
    const int64_t width = format_.channels();
    const int64_t channels = width * std::ssize(tracks_);
    const int64_t end = first + std::ssize(samples) / channels;
    int64_t reached = first;
    int64_t channel = 0;
    for (Track& track : tracks_) {
        while (true) {
            for (int64_t i = std::max(first, track.start); i < std::min(end, track.end); ++i) {
                std::copy_n(&track.block[(i - track.start) * width], width,
                            &samples[(i - first) * channels + channel]);
            }
            if (track.ended || (track.resampler && track.end >= end)) break;
            next_block(track);
        }
        reached = std::clamp(track.end, reached, end);
        channel += width;
    }
    return reached - first;
}

void AudioSamples::next_block(Track& track) const {
    const AVFrame* frame = track.decoder.next();
    track.ended = frame == nullptr;
    track.block.clear();
    track.start = track.end;
    if (frame != nullptr) {
        // Timestamps may be rounded to milliseconds, so only a real gap or overlap moves a block.
        const int64_t position = std::llround(track.decoder.start() * format_.rate);
        if (!track.resampler || std::abs(position - track.start) > format_.rate / 100)
            track.start = position;
    }
    if (frame == nullptr || format_of(*frame) != track.recorded) {
        if (track.resampler) resample(track, nullptr);
        if (frame != nullptr) {
            track.recorded = format_of(*frame);
            track.decoder.reader().check(open_resampler(track.recorded, format_, track.resampler));
        }
    }
    if (frame != nullptr) resample(track, frame);
    track.end = track.start + std::ssize(track.block) / format_.channels();
}

/// Appends to the track's block. A null frame flushes what the resampler is holding back.
void AudioSamples::resample(Track& track, const AVFrame* frame) const {
    const int given = frame != nullptr ? frame->nb_samples : 0;
    const int room = swr_get_out_samples(track.resampler.get(), given);
    const size_t before = track.block.size();
    const size_t width = format_.channels();
    track.block.resize(before + room * width);
    auto* into = reinterpret_cast<uint8_t*>(track.block.data() + before);
    const int made = swr_convert(
        track.resampler.get(), &into, room,
        frame != nullptr ? const_cast<const uint8_t**>(frame->extended_data) : nullptr, given);
    track.decoder.reader().check(made);
    track.block.resize(before + made * width);
}

}  // namespace rainshot
