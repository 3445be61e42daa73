#include "water/simulation/wiper.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace rainshot {

Wiper::Wiper(const WiperSettings& settings, const VehicleSettings& vehicle, const RainClock& clock,
             std::optional<CyclicInterval> loop)
    : pivot_(settings.pivot[0], settings.pivot[1]),
      heel_(settings.length - settings.blade),
      tip_(settings.length),
      park_(settings.park),
      sweep_(std::abs(settings.sweep)),
      way_(std::copysign(1, settings.sweep)),
      begin_(loop ? loop->start : 0),
      end_(begin_),
      loops_(loop.has_value()) {
    const Curve& rate = settings.rate ? *settings.rate : vehicle.wiper_rate;
    const Curve& interval = settings.interval ? *settings.interval : vehicle.wiper_interval;
    const auto rhythm_at = [&](double time) {
        // A switch that is eased from 0 must not start a cycle that takes minutes.
        constexpr double slowest = 10.0 / 60;
        const double frame = clock.frame_at(time);
        if (rate.at(frame) <= 0) return Rhythm();
        const double duration = 1 / std::max(rate.at(frame), std::min(slowest, rate.highest()));
        return Rhythm{duration, duration + interval.at(frame)};
    };
    const double last =
        loop ? loop->start + loop->length
             : clock.time_of(std::max(rate.keys().back().frame, interval.keys().back().frame));
    while (end_ < last) {
        const Rhythm rhythm = rhythm_at(end_);
        if (loop && !cycles_.empty() && end_ + rhythm.period / 2 > last) break;
        if (rhythm.period > 0) cycles_.push_back({end_, rhythm.duration});
        end_ += rhythm.period > 0 ? rhythm.period : 1 / clock.rate.per_second();
    }
    before_ = rhythm_at(begin_);
    after_ = rhythm_at(end_);
    if (!loop) return;
    const double stretch = loop->length / (end_ - begin_);
    for (Cycle& cycle : cycles_)
        cycle = {begin_ + (cycle.start - begin_) * stretch, cycle.duration * stretch};
    end_ = last;
}

Wiper::Polar Wiper::polar_of(const Vec2& point) const {
    const Vec2 arm = point - pivot_;
    const double angle = (std::atan2(arm.y(), arm.x()) - park_) * way_;
    return {arm.norm(), std::remainder(angle - sweep_ / 2, 2 * pi) + sweep_ / 2};
}

Vec2 Wiper::point_at(double radius, double angle) const {
    return pivot_ + radius * Vec2(std::cos(park_ + way_ * angle), std::sin(park_ + way_ * angle));
}

std::optional<Wiper::Cycle> Wiper::cycle_at(double time) const {
    const auto in_rhythm = [&](const Rhythm& rhythm, double origin) {
        return Cycle{origin + rhythm.period * std::floor((time - origin) / rhythm.period),
                     rhythm.duration};
    };
    const double lap = end_ - begin_;
    const double shift = loops_ ? lap * std::floor((time - begin_) / lap) : 0;
    if (!loops_ && time >= end_ && after_.period > 0) return in_rhythm(after_, end_);
    if (!loops_ && time < begin_ && before_.period > 0) return in_rhythm(before_, begin_);
    const auto next = std::ranges::upper_bound(cycles_, time - shift, {}, &Cycle::start);
    if (next != cycles_.begin()) return Cycle{next[-1].start + shift, next[-1].duration};
    if (!loops_ || cycles_.empty()) return std::nullopt;
    return Cycle{cycles_.back().start + shift - lap, cycles_.back().duration};
}

std::optional<Wiper::Cycle> Wiper::cycle_before(const Cycle& cycle) const {
    return cycle_at(cycle.start - time_slack);
}

double Wiper::angle_at(double time) const {
    const std::optional<Cycle> cycle = cycle_at(time);
    if (!cycle || time >= cycle->end()) return 0;
    return sweep_ * square(std::sin(pi * (time - cycle->start) / cycle->duration));
}

Wiper::Arc Wiper::arc_between(double from, double to) const {
    const auto [low, high] = std::minmax({angle_at(from), angle_at(to)});
    const std::optional<Cycle> cycle = cycle_at(to);
    if (!cycle) return {low, high};
    const std::optional<Cycle> last_turned = cycle->turn() <= to ? cycle : cycle_before(*cycle);
    return {from < cycle->start ? 0 : low,
            last_turned && from < last_turned->turn() ? sweep_ : high};
}

bool Wiper::touches(const Polar& centre, double radius, const Arc& arc) const {
    const double aside = std::max(arc.low - centre.angle, centre.angle - arc.high) * centre.radius;
    return centre.radius + radius > heel_ && centre.radius - radius < tip_ &&
           aside < radius + half_width;
}

double Wiper::last_crossing(double angle, double time) const {
    const double phase = std::asin(std::sqrt(std::clamp(angle / sweep_, 0.0, 1.0))) / pi;
    for (auto cycle = cycle_at(time); cycle; cycle = cycle_before(*cycle)) {
        for (const double share : {1 - phase, phase}) {
            if (cycle->start + share * cycle->duration <= time)
                return cycle->start + share * cycle->duration;
        }
    }
    return -std::numeric_limits<double>::infinity();
}

bool wiped(std::span<const Wiper> wipers, const Vec2& centre, double radius, double from,
           double to) {
    return std::ranges::any_of(wipers, [&](const Wiper& wiper) {
        return wiper.takes(wiper.polar_of(centre), radius, wiper.arc_between(from, to));
    });
}

std::optional<double> time_wiped(std::span<const Wiper> wipers, const Vec2& centre, double radius,
                                 double from, double to) {
    constexpr double precision = 1e-4;
    if (!wiped(wipers, centre, radius, from, to)) return std::nullopt;
    while (to - from > precision) {
        const double middle = (from + to) / 2;
        (wiped(wipers, centre, radius, from, middle) ? to : from) = middle;
    }
    return from;
}

}  // namespace rainshot
