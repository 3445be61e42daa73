#include "water/surface/film_pattern.h"

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"

namespace rainshot {
namespace {

/// One of an endless series of lives, which follow each other without a gap.
struct Life {
    uint64_t key = 0;
    double spent = 0;   ///< The fraction of it that has passed.
    double age = 0;     ///< In seconds.
    double travel = 0;  ///< Of waves, since it began.

    double random(int which) const { return to_unit(hash_of(key, which)); }
};

/// Finds the lives that are under way at one instant.
class Lives {
public:
    Lives(const FilmFlow& flow, double time, const Vec2& downstream, const Box& area)
        : flow_(flow),
          time_(time),
          across_(perpendicular(downstream)),
          downstream_(downstream),
          area_{area.low / unit::mm, area.high / unit::mm} {}

    DriftingNoise noise(uint64_t key, double usual_span, double pace) const {
        // A short loop hurries the lives, so they must count for less.
        const double calm = std::min(std::pow(span_near(usual_span) / usual_span, 0.7), 1.0);
        DriftingNoise layers;
        for (int i = 0; i < 2; ++i) {
            const Life life = life_of(hash_of(key, i), usual_span, 0.5 * i);
            layers[i] = {static_cast<uint32_t>(life.key),
                         static_cast<float>(calm * std::sin(pi * life.spent)),
                         static_cast<float>(pace * life.travel)};
        }
        return layers;
    }

    /// Each square of the flow bears one life at a time, which moves at `pace` times the waves'
    /// speed. Calls `visit(life, place)` for those that may be within `reach` of the area.
    template <class Visit>
    void each(uint64_t key, double square_size, double usual_span, double pace, double reach,
              Visit visit) const {
        const Vec2 middle = (area_.low + area_.high) / 2;
        const Vec2 half = area_.size() / 2;
        const Box box =
            Box::around({middle.dot(across_), middle.dot(downstream_)},
                        Vec2(half.dot(across_.cwiseAbs()), half.dot(downstream_.cwiseAbs())))
                .grown(reach);
        // The flow may have turned round within a life.
        constexpr int ages = 8;
        double least = 0;
        double most = 0;
        for (int i = 1; i <= ages; ++i) {
            const double moved =
                pace * flow_.travel(time_, span_near(usual_span) * i / ages) / unit::mm;
            least = std::min(least, moved);
            most = std::max(most, moved);
        }
        const auto index = [&](double at) {
            return static_cast<int>(std::floor(at / square_size));
        };
        for (int row = index(box.low.y() - most); row <= index(box.high.y() - least); ++row) {
            for (int column = index(box.low.x()); column <= index(box.high.x()); ++column) {
                const uint64_t own = hash_of(key, column, row);
                const Life life = life_of(own, usual_span, to_unit(own));
                const Vec2 place((column + life.random(0)) * square_size,
                                 (row + life.random(1)) * square_size + pace * life.travel);
                if (box.contains(place)) visit(life, place);
            }
        }
    }

    /// Holds the part of the flow that is within `half` of `middle`.
    Box on_pane(const Vec2& middle, const Vec2& half) const {
        return Box::around(middle.x() * across_ + middle.y() * downstream_,
                           Vec2(half.x() * across_.cwiseAbs() + half.y() * downstream_.cwiseAbs()));
    }

    /// A whole number of them fills a loop.
    double span_near(double usual) const {
        const std::optional<double> period = flow_.period();
        return period ? *period / std::max(std::round(*period / usual), 1.0) : usual;
    }

private:
    Life life_of(uint64_t key, double usual_span, double phase) const {
        const double span = span_near(usual_span);
        const double lives = time_ / span + phase;
        const double spent = lives - std::floor(lives);
        auto number = static_cast<int64_t>(std::floor(lives));
        if (const std::optional<double> period = flow_.period()) {
            const int64_t count = std::llround(*period / span);
            number = wrapped(number, count);
        }
        return {hash_of(key, number), spent, spent * span,
                flow_.travel(time_, spent * span) / unit::mm};
    }

    const FilmFlow& flow_;
    double time_;
    Vec2 across_;
    Vec2 downstream_;
    Box area_;
};

std::vector<FilmWave> waves_of(const Lives& lives, uint64_t key, double share,
                               double front_length) {
    constexpr double spacing = 28;
    constexpr double narrowest = 3;
    constexpr double widest = 11;
    // The integral of a wave of unit crest, over the square of its half width.
    constexpr double bulk = 16.0 / 15 * FilmWave::tail_per_half_width / 4;
    std::vector<FilmWave> waves;
    const double ahead = 4 * front_length;
    lives.each(key, spacing, 1.7, 1, 5 * widest + ahead, [&](const Life& life, const Vec2& place) {
        const double half_width = narrowest * std::pow(widest / narrowest, life.random(2));
        // Both of these have a mean of 1, so that waves carry their share on average.
        const double size = half_width * std::log(widest / narrowest) / (widest - narrowest);
        const double grown = 2 * square(std::sin(pi * life.spent));
        const double sweep = half_width * (0.3 + 0.8 * life.random(3)) * (0.6 + 0.8 * life.spent);
        const double skew = half_width * (life.random(4) - 0.5);
        const double behind = sweep + FilmWave::tail_per_half_width * half_width;
        waves.push_back(
            {place.cast<float>(), static_cast<float>(half_width), static_cast<float>(sweep),
             static_cast<float>(skew),
             static_cast<float>(share * size * grown * square(spacing / half_width) / bulk),
             lives.on_pane(place - Vec2(0, behind / 2),
                           {half_width, behind / 2 + std::abs(skew) + ahead + 3})});
    });
    return waves;
}

std::vector<FilmRing> rings_of(const Lives& lives, uint64_t key, double impacts, double strength) {
    constexpr double spacing = 9;
    constexpr double span = 1.6;
    const double busy = impacts * square(spacing * unit::mm) * lives.span_near(span);
    std::vector<FilmRing> rings;
    lives.each(key, spacing, span, 0.04, 12, [&](const Life& life, const Vec2& place) {
        const double present = smoothstep(0, 0.05, busy - life.random(2));
        if (present == 0) return;
        const double size = 0.9 + 2.3 * std::pow(life.random(3), 3);
        const double radius = size * (1 - 0.8 * std::exp(-life.age / 0.02) + 0.4 * life.spent);
        const double height = strength * present * (0.07 + 0.045 * size) * square(1 - life.spent) *
                              smoothstep(0, 0.004, life.age);
        rings.push_back(
            {place.cast<float>(), static_cast<float>(radius), static_cast<float>(height),
             static_cast<float>(1 - std::exp(-life.age / 0.07)),
             lives.on_pane(place, Vec2(0, 3) + Vec2::Constant(radius + FilmRing::half_thickness))});
    });
    return rings;
}

}  // namespace

FilmPattern::FilmPattern(const FilmFlow& flow, uint64_t seed, double time, double shutter_time,
                         const Box& area) {
    const FilmFlow::State state = flow.at(time);
    const auto key_of = [&](int part) { return hash_of(seed, 0x66696c6d, part); };
    const Lives lives(flow, time, state.pull.normalized(), area);
    key = static_cast<uint32_t>(key_of(0));
    downstream = state.pull.normalized().cast<float>();
    // The logistic curve is within 0.01 of the normal distribution.
    const double cover = std::clamp(state.cover, 1e-5, 1 - 1e-5);
    level = static_cast<float>(std::log((1 - cover) / cover) / 1.702);
    // Rims carry water too. By Rice's formula, the length of edge goes as this exponential.
    constexpr double most_in_rims = 0.45;
    const double carrying = cover + most_in_rims * std::exp(-square(level) / 2);
    thickness = static_cast<float>(
        film_thickness(state.flux / std::max(carrying, 0.1), state.pull.norm()) / unit::mm);
    ripples = static_cast<float>(state.ripples);
    front_length =
        static_cast<float>(std::hypot(0.8, 0.3 * flow.travel(time, shutter_time) / unit::mm));
    holes = lives.noise(key_of(1), 14, 0.025);
    meanders = lives.noise(key_of(2), 7, 0.04);
    swell = lives.noise(key_of(3), 2.2, 1);
    waves = waves_of(lives, key_of(4), wave_share * ripples, front_length);
    rings = rings_of(lives, key_of(5), state.impacts, ripples);
}

}  // namespace rainshot
