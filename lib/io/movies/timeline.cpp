#include "io/movies/timeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/core/error.h"

namespace rainshot {
namespace {

/// The declared rate if the pictures keep to it, and otherwise that of the median gap.
FrameRate usual_rate(const std::vector<int64_t>& pts, double tick, AVRational declared) {
    const auto as_declared = [&] {
        return FrameRate::parse(fmt::format("{}/{}", declared.num, declared.den));
    };
    if (pts.size() < 2) return declared.num > 0 ? as_declared() : FrameRate();
    std::vector<int64_t> gaps(pts.size());
    std::adjacent_difference(pts.begin(), pts.end(), gaps.begin());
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
            keyframes_.push_back(
                {packet->pts, packet->dts == AV_NOPTS_VALUE ? packet->pts : packet->dts});
        }
        // A trimmed movie may hold pictures that are only references, or that lack their keyframe.
        const bool decodable = !keyframes_.empty() && packet->pts >= keyframes_.front().pts;
        if (!decodable || (packet->flags & AV_PKT_FLAG_DISCARD) != 0) continue;
        pts_.push_back(packet->pts);
        last_end = packet->pts + packet->duration;
    }
    if (packets < file.promised_packets()) throw Error("the movie is cut short");
    if (pts_.empty()) throw Error("the movie has no frames");
    const bool ends_in_order = pts_.back() == std::ranges::max(pts_);
    std::ranges::sort(pts_);
    std::ranges::sort(keyframes_, {}, &Keyframe::pts);
    if (std::ranges::adjacent_find(pts_) != pts_.end()) {
        throw Error("two frames of the movie have the same timestamp; encode it again");
    }

    rate_ = usual_rate(pts_, tick_, file.declared_rate());
    // Packet durations follow decoding order, so the last one counts only if it is also shown last.
    const double held = ends_in_order ? static_cast<double>(last_end - pts_.back()) * tick_ : 0;
    seconds_ = static_cast<double>(pts_.back() - pts_.front()) * tick_ +
               std::max(held, 1 / rate_.per_second());
}

int64_t Timeline::length_at(FrameRate rate) const {
    return std::llround(std::ceil((seconds_ - jitter_tolerance()) * rate.per_second()));
}

int Timeline::index_at(int offset, FrameRate rate) const {
    const double time = rate.time_of(offset + 1) + jitter_tolerance();
    const int64_t latest = pts_.front() + static_cast<int64_t>(time / tick_);
    return static_cast<int>(std::ranges::upper_bound(pts_, latest) - pts_.begin()) - 1;
}

Timeline::Keyframe Timeline::keyframe_for(int index) const {
    return *std::prev(std::ranges::upper_bound(keyframes_, pts_[index], {}, &Keyframe::pts));
}

}  // namespace rainshot
