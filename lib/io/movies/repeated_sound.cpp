#include "io/movies/repeated_sound.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "io/movies/audio_encoder.h"
#include "io/movies/audio_loop.h"

namespace rainshot {
namespace {

/// About as much sound as is encoded for a movie of any length.
constexpr int64_t encoded_seconds = 300;
/// Packets are spliced this far after a seam, where the encoder has settled.
constexpr int64_t lead_in = 8;

/// The samples from one repeat to the next, as an exact fraction.
struct Period {
    int64_t numerator;
    int64_t denominator = 1;

    int64_t start_of(int64_t repeat) const {
        return av_rescale_rnd(repeat, numerator, denominator, AV_ROUND_DOWN);
    }
    int64_t length_of(int64_t repeat) const { return start_of(repeat + 1) - start_of(repeat); }
    double samples() const {
        return static_cast<double>(numerator) / static_cast<double>(denominator);
    }
};

/// Sound that is within `tolerance` samples of a multiple of the picture's loop, or of a whole
/// fraction of it, was meant to keep time with it.
Period period_for(int64_t length, const Period& picture, double tolerance) {
    const double ratio = static_cast<double>(length) / picture.samples();
    const Period fitted{picture.numerator * std::max<int64_t>(1, std::llround(ratio)),
                        picture.denominator * std::max<int64_t>(1, std::llround(1 / ratio))};
    const double error = std::abs(fitted.samples() - static_cast<double>(length));
    return error <= std::min(tolerance, static_cast<double>(length) / 4) ? fitted : Period{length};
}

/// A number of repeats that fills whole packets, which can therefore be copied. Where none does,
/// its last repeat is made to fit. A spare cycle that errs the other way then takes a turn whenever
/// the sound would be over half a packet out, so that it never drifts.
struct Cycle {
    int64_t repeats = 1;
    int64_t packets = 0;
    int64_t spare_packets = 0;
};

Cycle cycle_for(const Period& period, int64_t block, int64_t budget, int64_t movie_length) {
    const auto packets_in = [&](int64_t repeats) {
        return period.samples() * static_cast<double>(repeats) / static_cast<double>(block);
    };
    const int64_t unit = period.denominator * block;
    int64_t repeats = unit / std::gcd(period.numerator, unit);
    while (packets_in(repeats) < 4 * lead_in) repeats *= 2;
    if (repeats == 1 || period.start_of(repeats) <= budget)
        return {repeats, period.start_of(repeats) / block};

    const auto error = [&](int64_t count) { return std::remainder(packets_in(count), 1.0); };
    const auto drift = [&](int64_t count) { return std::abs(error(count)) / packets_in(count); };
    repeats = static_cast<int64_t>(std::ceil(4 * lead_in / packets_in(1)));
    for (int64_t count = repeats; period.start_of(count) <= budget / 2; ++count) {
        if (drift(count) < drift(repeats)) repeats = count;
    }
    const int64_t packets = std::llround(packets_in(repeats));
    const bool strays =
        drift(repeats) * static_cast<double>(movie_length) > 0.5 * static_cast<double>(block);
    return {repeats, packets, strays ? packets + (error(repeats) > 0 ? 1 : -1) : 0};
}

class RepeatedSound final : public SoundTrack {
public:
    RepeatedSound(Muxer& muxer, AudioSurvey survey, const Delivery& delivery, int64_t frames,
                  bool of_plate)
        : muxer_(muxer),
          survey_(std::move(survey)),
          encoder_(muxer, survey_.format),
          frame_{int64_t{delivery.rate.denominator} * encoder_.rate(), delivery.rate.numerator},
          picture_{frame_.numerator * std::ssize(delivery.frames), frame_.denominator},
          first_(frame_.start_of(delivery.frames.front() - delivery.audio->first_frame)),
          length_(std::max<int64_t>(1, frame_.start_of(frames))),
          of_plate_(of_plate) {}

    void write_until(int64_t frames) override {
        if (!loop_) prepare();
        while (written_ < std::min(length_, frame_.start_of(frames))) {
            if (packets_) {
                copy_packet();
            } else {
                encode_block();
            }
        }
    }

private:
    /// Not done on opening, since a movie that --resume keeps is opened too.
    void prepare() {
        const int rate = encoder_.rate();
        loop_.emplace(survey_, rate, first_, of_plate_ ? picture_.start_of(1) + 1 : length_,
                      muxer_.target());
        // A plate's sound often ends a frame or two before its picture.
        period_ = period_for(loop_->length(), picture_, rate * (of_plate_ ? 0.1 : 0.002));
        if (!encoder_.compresses() || length_ <= encoded_seconds * rate / 10) return;
        cycle_ = cycle_for(period_, encoder_.block(), encoded_seconds * rate, length_);
        const int64_t needed = lead_in + cycle_.packets + cycle_.spare_packets;
        const bool exact = cycle_.packets * encoder_.block() == period_.start_of(cycle_.repeats);
        if (needed * encoder_.block() < length_ && (exact || length_ > encoded_seconds * rate))
            encode_cycles(needed);
    }

    void encode_block() {
        const int64_t count = std::min<int64_t>(encoder_.block(), length_ - written_);
        std::vector<float> samples(count * encoder_.channels());
        loop_->play(samples, [&](int64_t repeat) { return period_.length_of(repeat); });
        const auto write = [&](AVPacket& packet) { encoder_.write(packet); };
        encoder_.encode(samples, write);
        written_ += count;
        if (written_ == length_) encoder_.encode({}, write);
    }

    void encode_cycles(int64_t count) {
        const auto length_of = [&](int64_t repeat) {
            const int64_t within = repeat % cycle_.repeats;
            if (within + 1 < cycle_.repeats) return period_.length_of(within);
            const bool spare = repeat >= cycle_.repeats && cycle_.spare_packets > 0;
            return (spare ? cycle_.spare_packets : cycle_.packets) * encoder_.block() -
                   period_.start_of(within);
        };
        PacketSpool& packets = packets_.emplace(muxer_.target());
        std::vector<float> samples(static_cast<size_t>(encoder_.block()) * encoder_.channels());
        while (packets.size() < count) {
            loop_->play(samples, length_of);
            encoder_.encode(samples, [&](const AVPacket& packet) { packets.append(packet); });
        }
        written_ = -encoder_.delay();
    }

    void begin_cycle() {
        const double due = period_.samples() * static_cast<double>(++cycles_ * cycle_.repeats);
        const auto miss = [&](int64_t packets) {
            return std::abs(static_cast<double>((cycled_ + packets) * encoder_.block()) - due);
        };
        const bool spare =
            cycle_.spare_packets > 0 && miss(cycle_.spare_packets) < miss(cycle_.packets);
        next_ = lead_in + (spare ? cycle_.packets : 0);
        left_ = spare ? cycle_.spare_packets : cycle_.packets;
        cycled_ += left_;
    }

    void copy_packet() {
        if (left_ == 0) begin_cycle();
        --left_;
        AVPacket& packet = packets_->at(next_++);
        packet.pts = packet.dts = written_;
        packet.duration = std::min<int64_t>(encoder_.block(), length_ - written_);
        written_ += packet.duration;
        if (const int64_t unplayed = encoder_.block() - packet.duration; unplayed > 0) {
            // WebM learns of the end from this record, whose second word counts what to drop.
            uint8_t* skip =
                allocated(av_packet_new_side_data(&packet, AV_PKT_DATA_SKIP_SAMPLES, 10));
            skip[4] = static_cast<uint8_t>(unplayed);
            skip[5] = static_cast<uint8_t>(unplayed >> 8);
        }
        encoder_.write(packet);
    }

    Muxer& muxer_;
    AudioSurvey survey_;
    AudioEncoder encoder_;
    Period frame_;
    Period picture_;
    int64_t first_;
    int64_t length_;
    bool of_plate_;
    int64_t written_ = 0;

    std::optional<AudioLoop> loop_;
    Period period_{1};
    Cycle cycle_;
    std::optional<PacketSpool> packets_;  ///< The lead-in, the cycle and then any spare one.
    int64_t cycles_ = 0;
    int64_t cycled_ = 0;  ///< The packets in those cycles.
    int64_t next_ = 0;
    int64_t left_ = lead_in;
};

}  // namespace

std::unique_ptr<SoundTrack> add_repeated_sound(Muxer& muxer, const AudioSurvey& survey,
                                               const Delivery& delivery, int64_t frames,
                                               bool of_plate) {
    return std::make_unique<RepeatedSound>(muxer, survey, delivery, frames, of_plate);
}

}  // namespace rainshot
