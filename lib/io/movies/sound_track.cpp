#include "io/movies/sound_track.h"

#include <algorithm>

#include "base/core/error.h"
#include "io/movies/audio_samples.h"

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

    EditList(const Delivery& delivery, int first_frame, int sample_rate)
        : rate_(delivery.rate), sample_rate_(sample_rate) {
        const FrameList& frames = delivery.frames;
        for (int64_t i = 0; i < std::ssize(frames); ++i) {
            if (i == 0 || frames[i] != frames[i - 1] + 1)
                cuts_.push_back({samples_in(i), 0, samples_in(frames[i] - first_frame)});
            cuts_.back().end = samples_in(i + 1);
        }
    }

    /// Rounded down, so that sound never outlasts the picture.
    int64_t samples_in(int64_t frames) const {
        return av_rescale_rnd(frames * rate_.denominator, sample_rate_, rate_.numerator,
                              AV_ROUND_DOWN);
    }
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
        while (written_ < edits_.samples_in(frames)) {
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

/// PCM for a MOV, which loses nothing of a source of up to 24 bits, and AAC for an MP4.
CodecHandle encoder_for(const Muxer& muxer, const AVCodecParameters& source) {
    const bool shallow = av_get_bytes_per_sample(static_cast<AVSampleFormat>(source.format)) <= 2;
    const char* pcm = shallow ? "pcm_s16le" : "pcm_s24le";
    CodecHandle encoder = muxer.new_encoder(muxer.is_mov() ? pcm : "aac");
    const int channels = source.ch_layout.nb_channels;
    if (muxer.is_mov()) {
        encoder->sample_fmt = shallow ? AV_SAMPLE_FMT_S16 : AV_SAMPLE_FMT_S32;
        encoder->sample_rate = source.sample_rate;
        muxer.check(av_channel_layout_copy(&encoder->ch_layout, &source.ch_layout));
        if (source.ch_layout.order == AV_CHANNEL_ORDER_UNSPEC)
            av_channel_layout_default(&encoder->ch_layout, channels);
    } else {
        encoder->sample_fmt = AV_SAMPLE_FMT_FLTP;
        encoder->sample_rate = source.sample_rate == 44100 ? 44100 : 48000;
        // Mono, stereo and 5.1 are what players agree on.
        av_channel_layout_default(&encoder->ch_layout, channels == 6 ? 6 : std::min(channels, 2));
        encoder->bit_rate = int64_t{128000} * encoder->ch_layout.nb_channels;
        // The default search smears a sudden sound, and is slower.
        muxer.check(av_opt_set(encoder->priv_data, "aac_coder", "fast", 0));
    }
    encoder->time_base = {1, encoder->sample_rate};
    return encoder;
}

class EncodedSound final : public SoundTrack {
public:
    EncodedSound(Muxer& muxer, AudioReader reader, const Delivery& delivery, int first_frame)
        : muxer_(muxer),
          encoder_(encoder_for(muxer, *reader.stream()->codecpar)),
          stream_(muxer.add_stream(*encoder_)),
          edits_(delivery, first_frame, encoder_->sample_rate),
          samples_(std::move(reader), *encoder_) {}

    void write_until(int64_t frames) override {
        while (written_ < edits_.samples_in(frames)) {
            write_block();
            if (written_ == edits_.length()) muxer_.encode(*encoder_, nullptr, stream_);
        }
    }

private:
    void write_block() {
        constexpr int aac_block = 1024;  // PCM takes any size.
        const int64_t end = std::min(written_ + aac_block, edits_.length());
        const FrameHandle frame = samples_.new_frame();
        frame->pts = written_;
        frame->nb_samples = static_cast<int>(end - written_);
        muxer_.check(av_frame_get_buffer(frame.get(), 0));
        av_samples_set_silence(frame->extended_data, 0, frame->nb_samples,
                               encoder_->ch_layout.nb_channels, encoder_->sample_fmt);
        while (written_ < end) {
            const EditList::Cut& cut =
                *std::ranges::upper_bound(edits_.cuts(), written_, {}, &EditList::Cut::end);
            const auto count = static_cast<int>(std::min(end, cut.end) - written_);
            samples_.copy(cut.source_start + written_ - cut.start, count, *frame,
                          static_cast<int>(written_ - frame->pts));
            written_ += count;
        }
        muxer_.encode(*encoder_, frame.get(), stream_);
    }

    Muxer& muxer_;
    CodecHandle encoder_;
    const AVStream& stream_;
    EditList edits_;
    AudioSamples samples_;
    int64_t written_ = 0;
};

}  // namespace

std::unique_ptr<SoundTrack> add_sound_track(Muxer& muxer, const Delivery& delivery,
                                            const OutputSettings& settings) {
    if (settings.mute || !delivery.audio) return nullptr;
    const auto& [file, first_frame] = *delivery.audio;
    AudioReader reader(file);
    if (reader.stream() == nullptr) {
        if (file == settings.audio) throw Error({file.string()}, "this file has no sound");
        return nullptr;
    }
    EditList edits(delivery, first_frame, reader.stream()->codecpar->sample_rate);
    if (CopiedSound::is_exact(reader, edits))
        return std::make_unique<CopiedSound>(muxer, std::move(reader), std::move(edits));
    return std::make_unique<EncodedSound>(muxer, std::move(reader), delivery, first_frame);
}

}  // namespace rainshot
