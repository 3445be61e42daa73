#include "io/movies/audio_loop.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/movies/audio_seam.h"

namespace rainshot {
namespace {

constexpr int64_t samples_at_once = 16384;
/// More than any lossy encoder adds to either end.
constexpr int64_t most_padding = 4096;

/// How many samples pass before the sound sets in, or 0 if that is more than padding explains.
int64_t quiet_start(const std::vector<float>& samples, int channels) {
    float peak = 0;
    for (const float sample : samples) peak = std::max(peak, std::abs(sample));
    const auto loud =
        std::ranges::find_if(samples, [&](float sample) { return std::abs(sample) > peak / 8; });
    const int64_t quiet = (loud - samples.begin()) / channels;
    return quiet < most_padding ? quiet : 0;
}

}  // namespace

AudioLoop::AudioLoop(const AudioSurvey& survey, int rate, int64_t first, int64_t most,
                     const std::filesystem::path& movie)
    : channels_(survey.format.channels()), spool_(movie) {
    AudioSamples source(survey, rate);
    std::vector<float> samples;
    for (bool more = true; more && end_ < most;) {
        const int64_t wanted = std::min(samples_at_once, most - end_);
        samples.resize(wanted * channels_);
        const int64_t got = source.read(first + end_, samples);
        spool_.append(std::as_bytes(std::span(samples)));
        end_ += got;
        more = got == wanted;
    }
    if (end_ == 0) end_ = std::ssize(samples) / channels_;  // Silence repeats too.

    const AudioReader reader(survey.file);
    const int properties = avcodec_descriptor_get(reader.stream()->codecpar->codec_id)->props;
    if ((properties & AV_CODEC_PROP_LOSSY) == 0) return;
    if (const auto declared = reader.declared_end()) {
        const int64_t end = std::llround(*declared * rate) - first;
        if (end > 0 && end < end_ && end_ - end < most_padding) end_ = end;
    } else if (!reader.has_pictures() && length() > 4 * most_padding) {
        trim_quiet_ends();
    }
}

std::vector<float> AudioLoop::stretch(int64_t start, int64_t end) {
    std::vector<float> samples((end - start) * channels_);
    spool_.read(start * channels_ * int64_t{sizeof(float)},
                std::as_writable_bytes(std::span(samples)));
    return samples;
}

void AudioLoop::trim_quiet_ends() {
    std::vector<float> ending = stretch(end_ - 2 * most_padding, end_);
    std::ranges::reverse(ending);
    end_ -= quiet_start(ending, channels_);
    start_ = quiet_start(stretch(0, 2 * most_padding), channels_);
}

void AudioLoop::play(std::span<float> samples, const std::function<int64_t(int64_t)>& length_of) {
    while (!samples.empty()) {
        if (played_ == ready_.size()) {
            const bool seam = position_ == cut_end_;
            if (seam) next_cut(length_of);
            history_.append_range(ready_);
            history_.erase(history_.begin(),
                           history_.end() - std::min<int64_t>(std::ssize(history_),
                                                              int64_t{seam_context} * channels_));
            const int64_t end =
                std::min(cut_end_, position_ + (seam ? seam_context : samples_at_once));
            ready_ = stretch(std::exchange(position_, end), end);
            played_ = 0;
            if (seam) mend_seam(history_, ready_, channels_);
        }
        const size_t count = std::min(samples.size(), ready_.size() - played_);
        std::copy_n(&ready_[played_], count, samples.begin());
        played_ += count;
        samples = samples.subspan(count);
    }
}

/// A repeat that is longer than the sound steps back in its middle.
void AudioLoop::next_cut(const std::function<int64_t(int64_t)>& length_of) {
    if (lengthening_ > 0) {
        position_ -= std::exchange(lengthening_, 0);
        cut_end_ = end_;
        return;
    }
    const int64_t wanted = length_of(repeats_++);
    lengthening_ = std::max<int64_t>(0, wanted - length());
    position_ = start_;
    cut_end_ = start_ + (lengthening_ > 0 ? length() / 2 : wanted);
}

}  // namespace rainshot
