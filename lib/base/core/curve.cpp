#include "base/core/curve.h"

#include <algorithm>
#include <cmath>

namespace rainshot {
namespace {

double eased(Ease ease, double t) {
    switch (ease) {
        case Ease::smooth:
            return t * t * (3 - 2 * t);
        case Ease::in:
            return t * t;
        case Ease::out:
            return t * (2 - t);
        case Ease::hold:
            return 0;
        case Ease::linear:
            break;
    }
    return t;
}

}  // namespace

double Curve::at(FrameTime time) const {
    double frame = time.frame + time.offset;
    for (size_t i = 1; i < keys_.size() && time.offset != 0; ++i) {
        if (keys_[i - 1].ease != Ease::hold) continue;
        const double cut = keys_[i].frame;
        frame = time.frame >= cut ? std::max(frame, cut)
                                  : std::min(frame, std::nextafter(cut, time.frame));
    }
    const auto next = std::ranges::upper_bound(keys_, frame, {}, &Key::frame);
    if (next == keys_.begin()) return next->value;
    const Key& from = *std::prev(next);
    if (next == keys_.end()) return from.value;

    const double t = eased(from.ease, (frame - from.frame) / (next->frame - from.frame));
    if (t == 0) return from.value;
    // Focus is pulled to infinity in dioptres, as a lens's ring does it.
    if (std::isinf(from.value) || std::isinf(next->value)) {
        return 1 / ((1 - t) / from.value + t / next->value);
    }
    return std::lerp(from.value, next->value, t);
}

// No ease overshoots, so the extremes are at keys.
double Curve::lowest() const {
    return std::ranges::min(keys_, {}, &Key::value).value;
}

double Curve::highest() const {
    return std::ranges::max(keys_, {}, &Key::value).value;
}

std::array<double, 2> changing_frames(const std::vector<const Curve*>& curves) {
    std::vector<double> frames;
    for (const Curve* curve : curves) {
        if (!curve->varies()) continue;
        frames.push_back(curve->keys().front().frame);
        frames.push_back(curve->keys().back().frame);
    }
    if (frames.empty()) return {1, 1};
    return {std::ranges::min(frames), std::ranges::max(frames)};
}

}  // namespace rainshot
