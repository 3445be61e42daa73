#include "light/environment/lightning.h"

#include <algorithm>
#include <cmath>

#include "base/core/random.h"

namespace rainshot {
namespace {

constexpr double longest_flash = 1;

/// A flash is a few strokes down one channel, each of which dies away. This is its mean light
/// between two ages.
double flicker(uint64_t key, double from, double to) {
    constexpr double decay = 0.035;
    Random random(key, 1);
    double light = 0;
    double age = 0;
    for (auto strokes = 2 + random.bits() % 3; strokes > 0; --strokes) {
        const auto left = [&](double time) { return std::exp(-std::max(time - age, 0.0) / decay); };
        light += (age == 0 ? 1.6 : random.uniform(0.5, 1.7)) * (left(from) - left(to)) * decay;
        age += random.uniform(0.07, 0.2);
    }
    return light / (to - from);
}

}  // namespace

Flash flash_at(const WeatherSettings& weather, int frame, const RainClock& clock, uint64_t seed,
               const std::optional<CyclicInterval>& loop) {
    constexpr double faintest = 0.01;
    const double frame_time = 1 / clock.rate.per_second();
    const double now = clock.time_of(frame);
    Flash flash;
    const auto strike = [&](uint64_t key, double time) {
        const double age =
            loop ? lap_time(now + frame_time / 2, time, loop->length) - frame_time / 2 : now - time;
        if (age <= -frame_time || age > longest_flash) return;
        const double light =
            flicker(key, age, age + frame_time) * weather.lightning_strength.at(frame);
        if (light > std::max(flash.strength, faintest)) flash = {light, to_unit(key)};
    };
    for (const int struck : weather.lightning_frames)
        strike(hash_of(seed, struck), clock.time_of(struck));

    // Each second has a chance of one.
    const auto first = static_cast<int64_t>(std::floor(loop ? loop->start : now - longest_flash));
    const double last = loop ? loop->start + loop->length : now + frame_time;
    for (int64_t second = first; static_cast<double>(second) < last; ++second) {
        Random random(seed, second, longest_flash);
        const double time = static_cast<double>(second) + random.uniform();
        if (loop && (time < loop->start || time >= last)) continue;
        if (random.chance(weather.lightning_rate.at(clock.frame_at(time))))
            strike(random.bits(), time);
    }
    return flash;
}

}  // namespace rainshot
