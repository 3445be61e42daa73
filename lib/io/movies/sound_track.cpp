#include "io/movies/sound_track.h"

#include <algorithm>

#include "base/core/error.h"
#include "io/movies/audio_encoder.h"
#include "io/movies/audio_samples.h"
#include "io/movies/repeated_sound.h"
#include "io/movies/repeater.h"

namespace rainshot {
namespace {

/// Where the movie's frames fall, in samples.
class EditList {
public:
    /// A run of consecutive frames.
    struct Cut {
        int64_t start;
        int64_t end;
        int64_t source_start;
    };

    /// The last run goes on, or stops early, so that the movie has `length` frames.
    EditList(const Delivery& delivery, int64_t length, int sample_rate)
        : rate_(delivery.rate), sample_rate_(sample_rate) {
        const FrameList& frames = delivery.frames;
        const int first_frame = delivery.audio->first_frame;
        for (int64_t i = 0; i < std::min(length, std::ssize(frames)); ++i) {
            if (i == 0 || frames[i] != frames[i - 1] + 1)
                cuts_.push_back({samples_in(i), 0, samples_in(frames[i] - first_frame)});
            cuts_.back().end = samples_in(i + 1);
        }
        cuts_.back().end = samples_in(length);
    }

    /// Rounded down, so that sound never outlasts the picture.
    int64_t samples_in(int64_t frames) const {
        return av_rescale_rnd(frames * rate_.denominator, sample_rate_, rate_.numerator,
                              AV_ROUND_DOWN);
    }
    /// Where the first `frames` end, or the movie if it has fewer.
    int64_t end_of(int64_t frames) const { return std::min(samples_in(frames), length()); }
    int64_t length() const { return cuts_.back().end; }
    const std::vector<Cut>& cuts() const { return cuts_; }

private:
    FrameRate rate_;
    int sample_rate_;
    std::vector<Cut> cuts_;
};

/// The source's own AAC packets. The container's edit list trims them to the sample.
class CopiedSound final : public SoundTrack {
public:
    static bool is_exact(const AudioReader& reader, const EditList& edits) {
        const AVStream& source = *reader.stream();
        const int64_t start = reader.origin() + edits.cuts().front().source_start;
        return source.codecpar->codec_id == AV_CODEC_ID_AAC && edits.cuts().size() == 1 &&
               av_cmp_q(source.time_base, {1, source.codecpar->sample_rate}) == 0 &&
               source.start_time != AV_NOPTS_VALUE && start >= source.start_time &&
               start + edits.length() - source.start_time <= source.duration;
    }

    CopiedSound(Muxer& muxer, AudioReader reader, EditList edits)
        : muxer_(muxer),
          reader_(std::move(reader)),
          edits_(std::move(edits)),
          stream_(muxer.add_stream(*reader_.stream())) {}

    void write_until(int64_t frames) override {
        while (written_ < edits_.end_of(frames)) {
            AVPacket* packet = reader_.next_packet();
            if (packet == nullptr) return;
            packet->pts -= reader_.origin() + edits_.cuts().front().source_start;
            packet->dts = packet->pts;
            // Each packet overlaps the one before, which the decoder therefore needs too.
            if (packet->pts + 2 * packet->duration <= 0) continue;
            packet->duration = std::min(packet->duration, edits_.length() - packet->pts);
            packet->flags = AV_PKT_FLAG_KEY;
            written_ = packet->pts + packet->duration;
            muxer_.write(*packet, reader_.stream()->time_base, stream_);
        }
    }

private:
    Muxer& muxer_;
    AudioReader reader_;
    EditList edits_;
    const AVStream& stream_;
    int64_t written_ = 0;
};

class EncodedSound final : public SoundTrack {
public:
    EncodedSound(Muxer& muxer, const AudioSurvey& survey, const Delivery& delivery, int64_t frames)
        : encoder_(muxer, survey.format),
          edits_(delivery, frames, encoder_.rate()),
          samples_(survey, encoder_.rate()) {}

    void write_until(int64_t frames) override {
        const auto write = [&](AVPacket& packet) { encoder_.write(packet); };
        while (written_ < edits_.end_of(frames)) {
            encoder_.encode(next_block(), write);
            if (written_ == edits_.length()) encoder_.encode({}, write);
        }
    }

private:
    std::vector<float> next_block() {
        const int64_t start = written_;
        const int64_t end = std::min(start + encoder_.block(), edits_.length());
        const int channels = encoder_.channels();
        std::vector<float> block((end - start) * channels);
        while (written_ < end) {
            const EditList::Cut& cut =
                *std::ranges::upper_bound(edits_.cuts(), written_, {}, &EditList::Cut::end);
            const int64_t count = std::min(end, cut.end) - written_;
            samples_.read(
                cut.source_start + written_ - cut.start,
                std::span(block).subspan((written_ - start) * channels, count * channels));
            written_ += count;
        }
        return block;
    }

    AudioEncoder encoder_;
    EditList edits_;
    AudioSamples samples_;
    int64_t written_ = 0;
};

}  // namespace

std::unique_ptr<SoundTrack> add_sound_track(Muxer& muxer, const Delivery& delivery,
                                            const OutputSettings& settings) {
    if (settings.mute || !delivery.audio) return nullptr;
    const auto& [file, first_frame] = *delivery.audio;
    const bool of_plate = file != settings.audio;
    const int64_t frames = movie_length(delivery, settings);
    const int64_t repeated = std::max<int64_t>(0, frames - std::ssize(delivery.frames));
    const int64_t last_heard = delivery.frames.back() - first_frame + 1 + (of_plate ? 0 : repeated);

    AudioReader reader(file);
    const AudioSurvey survey = survey_audio(
        file, reader.tracks(), static_cast<double>(last_heard) / delivery.rate.per_second());
    if (survey.format.channels() == 0) {
        if (!of_plate) throw Error({file.string()}, "this file has no sound");
        return nullptr;
    }
    if (settings.duration && (of_plate ? repeated > 0 : survey.ended))
        return add_repeated_sound(muxer, survey, delivery, frames, of_plate);
    EditList edits(delivery, frames, reader.stream()->codecpar->sample_rate);
    if (!muxer.is("webm") && survey.tracks == 1 && survey.uniform &&
        CopiedSound::is_exact(reader, edits))
        return std::make_unique<CopiedSound>(muxer, std::move(reader), std::move(edits));
    return std::make_unique<EncodedSound>(muxer, survey, delivery, frames);
}

}  // namespace rainshot
