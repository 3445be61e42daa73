#include "io/movies/audio_seam.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

namespace rainshot {
namespace {

constexpr size_t filter_order = 24;
constexpr size_t fade = 256;

using Signal = std::vector<double>;
/// Each sample is foretold as minus the sum of `filter[i]` times the one i before it, or after it.
using Filter = std::array<double, filter_order + 1>;

/// Linear prediction by Burg's method, whose filters are stable.
Filter fit(const std::array<Signal, 2>& sides) {
    Filter filter{1};
    std::array forward = sides;
    std::array backward = sides;
    for (size_t step = 1; step <= filter_order; ++step) {
        double product = 0;
        double energy = 1e-9;
        for (size_t side = 0; side < sides.size(); ++side) {
            for (size_t i = step; i < sides[side].size(); ++i) {
                const double ahead = forward[side][i];
                const double behind = backward[side][i - step];
                product += ahead * behind;
                energy += ahead * ahead + behind * behind;
            }
        }
        const double reflection = -2 * product / energy;
        for (size_t side = 0; side < sides.size(); ++side) {
            for (size_t i = step; i < sides[side].size(); ++i) {
                const double ahead = forward[side][i];
                forward[side][i] += reflection * backward[side][i - step];
                backward[side][i - step] += reflection * ahead;
            }
        }
        const Filter shorter = filter;
        for (size_t i = 1; i <= step; ++i) filter[i] += reflection * shorter[step - i];
    }
    return filter;
}

double foretold(const Filter& filter, const Signal& signal, size_t at) {
    double sum = 0;
    for (size_t i = 1; i <= filter_order; ++i) sum -= filter[i] * signal[at - i];
    return sum;
}

void extend(const Filter& filter, Signal& signal, size_t count) {
    for (size_t i = 0; i < count; ++i) signal.push_back(foretold(filter, signal, signal.size()));
}

/// A click is a sample that is harder to foretell than any around it.
bool clicks(const Filter& filter, Signal joined, const Signal& after) {
    const size_t seam = joined.size();
    joined.append_range(after);
    double at_seam = 0;
    double elsewhere = 0;
    for (size_t i = filter_order; i < joined.size(); ++i) {
        double& worst = i >= seam && i < seam + filter_order ? at_seam : elsewhere;
        worst = std::max(worst, std::abs(joined[i] - foretold(filter, joined, i)));
    }
    return at_seam > 1.5 * elsewhere;
}

Signal channel_of(std::span<const float> samples, size_t channel, size_t channels) {
    Signal signal;
    for (size_t i = channel; i < samples.size(); i += channels) signal.push_back(samples[i]);
    return signal;
}

}  // namespace

void mend_seam(std::span<const float> before, std::span<float> after, int channels) {
    if (std::min(before.size(), after.size()) < fade * channels) return;
    for (int channel = 0; channel < channels; ++channel) {
        const Signal tail = channel_of(before, channel, channels);
        const Signal head = channel_of(after, channel, channels);
        const Filter filter = fit({tail, head});
        if (!clicks(filter, tail, head)) continue;
        // The click is the difference between what came before the head and what should have.
        // Letting that ring on and fade keeps the head's noise whole, as a crossfade would not.
        Signal expected(head.rbegin(), head.rend());
        extend(filter, expected, filter_order);
        Signal difference(filter_order);
        for (size_t i = 0; i < filter_order; ++i) {
            difference[i] =
                tail[tail.size() - filter_order + i] - expected[expected.size() - 1 - i];
        }
        extend(filter, difference, fade);
        for (size_t i = 0; i < fade; ++i) {
            const double weight =
                (1 + std::cos(std::numbers::pi * static_cast<double>(i) / fade)) / 2;
            after[i * channels + channel] = static_cast<float>(
                std::clamp(head[i] + weight * difference[filter_order + i], -1.0, 1.0));
        }
    }
}

}  // namespace rainshot
