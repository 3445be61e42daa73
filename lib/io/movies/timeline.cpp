#include "io/movies/timeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/core/error.h"

namespace rainshot {
namespace {

/// The declared rate if the pictures keep to it, and otherwise that of the median gap.
FrameRate usual_rate(const std::vector<int64_t>& shown, double tick, AVRational declared) {
    const auto as_declared = [&] {
        return FrameRate::parse(fmt::format("{}/{}", declared.num, declared.den));
    };
    if (shown.size() < 2) return declared.num > 0 ? as_declared() : FrameRate();
    std::vector<int64_t> gaps(shown.size());
    std::adjacent_difference(shown.begin(), shown.end(), gaps.begin());
    const auto middle = gaps.begin() + std::ssize(gaps) / 2;
    std::nth_element(gaps.begin() + 1, middle, gaps.end());
    const double gap = static_cast<double>(*middle) * tick;
    if (declared.num > 0 &&
        std::abs(1 / av_q2d(declared) - gap) < std::max(0.9 * tick, 0.03 * gap)) {
        return as_declared();
    }
    return FrameRate::parse(fmt::format("{:.2f}", 1 / gap));
}

}  // namespace

Timeline::Timeline(MovieFile& file) : tick_(av_q2d(file.video().time_base)) {
    int64_t packets = 0;
    int64_t last_end = 0;
    while (const AVPacket* packet = file.next()) {
        ++packets;
        if (packet->pts == AV_NOPTS_VALUE) {
            throw Error("the movie's frames have no timestamps; convert it to MP4 or MOV");
        }
        if ((packet->flags & AV_PKT_FLAG_KEY) != 0) {
            keys_.push_back(
                {packet->pts, packet->dts == AV_NOPTS_VALUE ? packet->pts : packet->dts});
        }
        // A trimmed movie keeps pictures only to decode others by, or ones that it cannot decode.
        const bool decodable = !keys_.empty() && packet->pts >= keys_.front().shown;
        if (!decodable || (packet->flags & AV_PKT_FLAG_DISCARD) != 0) continue;
        shown_.push_back(packet->pts);
        last_end = packet->pts + packet->duration;
    }
    if (packets < file.promised_packets()) throw Error("the movie is cut short");
    if (shown_.empty()) throw Error("the movie has no frames");
    const bool ends_in_order = shown_.back() == std::ranges::max(shown_);
    std::ranges::sort(shown_);
    std::ranges::sort(keys_, {}, &Key::shown);
    if (std::ranges::adjacent_find(shown_) != shown_.end()) {
        throw Error("two frames of the movie have the same timestamp; encode it again");
    }

    rate_ = usual_rate(shown_, tick_, file.declared_rate());
    // Durations follow the order of decoding, so only that of a last picture in order is its own.
    const double held = ends_in_order ? static_cast<double>(last_end - shown_.back()) * tick_ : 0;
    seconds_ = static_cast<double>(shown_.back() - shown_.front()) * tick_ +
               std::max(held, 1 / rate_.per_second());
}

int64_t Timeline::length_at(FrameRate rate) const {
    return std::llround(std::ceil((seconds_ - allowance()) * rate.per_second()));
}

int Timeline::index_at(int offset, FrameRate rate) const {
    const double time = rate.time_of(offset + 1) + allowance();
    const int64_t latest = shown_.front() + static_cast<int64_t>(time / tick_);
    return static_cast<int>(std::ranges::upper_bound(shown_, latest) - shown_.begin()) - 1;
}

Timeline::Key Timeline::key_for(int index) const {
    return *std::prev(std::ranges::upper_bound(keys_, shown_[index], {}, &Key::shown));
}

}  // namespace rainshot
