#include "water/simulation/outline.h"

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "base/core/random.h"
#include "water/simulation/physics.h"
#include "water/simulation/random_domain.h"

namespace rainshot {
namespace {

Complex unit_complex(const Vec2& direction) {
    const Vec2f unit = direction.normalized().cast<float>();
    return {unit.x(), unit.y()};
}

void move_towards(DropLobe& lobe, const DropLobe& target, double amount) {
    lobe.stretch += (target.stretch - lobe.stretch) * static_cast<float>(amount);
}

/// The outline that this drop tends to at rest. Surface tension keeps small drops round.
DropLobe resting_lobe(const Drop& drop, const DropSettings& settings, const Vec2& pull) {
    DropLobe lobe;
    const double elongation = physics::elongation(drop.radius, pull.norm());
    lobe.stretch = stretch_along(pull, std::log(std::min(elongation, 1.6)) +
                                           0.08 * settings.sag * std::min(pull.norm(), 1.0) *
                                               smoothstep(0.3_mm, 1.2_mm, drop.radius));
    const double snag = std::sqrt(settings.irregularity) * smoothstep(0.15_mm, 0.9_mm, drop.radius);
    if (snag == 0) return lobe;

    Random random(drop.key, RandomDomain::outline, 1);
    const Complex up = unit_complex(-pull);
    const Complex skew = std::polar(1.0F, static_cast<float>(random.uniform(-0.4, 0.4)));
    // Water that hangs from a ledge of dirt spreads along it.
    lobe.stretch -= square(up * skew) * static_cast<float>(snag * random.uniform(-0.05, 0.09));
    // Dirt holds most drops a little askew, and a few by much. Weight straightens the largest.
    const double askew = snag * (0.03 + 0.15 * std::pow(random.uniform(0, 1), 3)) *
                         (1 - smoothstep(1.0_mm, 2.0_mm, drop.radius));
    lobe.stretch += Complex(std::polar(askew, random.uniform(-pi, pi)));
    return lobe;
}

void finish(Drop& drop, const DropSettings& settings, const Vec2& pull) {
    const double lean = settings.sag * physics::sag_slope(drop.radius, pull.norm());
    drop.lean = (pull.normalized() * std::min(lean / drop.contact_angle, 0.55)).cast<float>();
    drop.measure();
}

/// Treats the lobes as discs, and counts the overlap of each pair once.
double wetted_area(std::span<const DropLobe> lobes) {
    double area = 0;
    for (size_t i = 0; i < lobes.size(); ++i) {
        double hidden = 0;
        for (size_t j = 0; j < i; ++j) {
            const double apart = (lobes[i].offset - lobes[j].offset).norm();
            const double smaller = std::min(lobes[i].radius, lobes[j].radius);
            const double depth = (lobes[i].radius + lobes[j].radius - apart) / (2 * smaller);
            hidden = std::max(hidden,
                              pi * square(smaller) * std::pow(std::clamp(depth, 0.0, 1.0), 1.35));
        }
        area += pi * square(lobes[i].radius) - hidden;
    }
    return area;
}

/// Centres the lobes, and scales them to the area of the drop.
void fit_lobes(Drop& drop) {
    Vec2f centre = Vec2f::Zero();
    float weight = 0;
    for (const DropLobe& lobe : drop.lobes()) {
        centre += lobe.offset * square(lobe.radius);
        weight += square(lobe.radius);
    }
    const auto scale = static_cast<float>(drop.radius * std::sqrt(pi / wetted_area(drop.lobes())));
    for (DropLobe& lobe : drop.lobes()) {
        lobe.offset = (lobe.offset - centre / weight) * scale;
        lobe.radius *= scale;
    }
}

/// Gives `drop` the largest lobes of both parents, drawn together until a neck joins them.
void inherit_lobes(Drop& drop, const Drop& large, const Drop& small) {
    std::array<DropLobe, 2 * Drop::most_lobes> all{};
    auto* end = all.begin();
    for (const Drop* parent : {&large, &small}) {
        for (DropLobe lobe : parent->lobes()) {
            lobe.offset += (parent->position - drop.position).cast<float>();
            lobe.stretch *= 0.6F;
            *end++ = lobe;
        }
    }
    std::stable_sort(all.begin(), end,
                     [](const DropLobe& a, const DropLobe& b) { return a.radius > b.radius; });
    drop.lobe_count = std::min<int>(Drop::most_lobes, end - all.begin());
    std::copy_n(all.begin(), drop.lobe_count, drop.lobe_storage.begin());

    Random random(drop.key, RandomDomain::outline, small.key);
    const DropLobe& main = drop.lobe_storage[0];
    for (DropLobe& lobe : drop.lobes().subspan(1)) {
        const Vec2f away = lobe.offset - main.offset;
        const double apart = (main.radius + lobe.radius) * random.uniform(0.3, 0.55);
        lobe.offset = main.offset + away.normalized() * std::min<float>(away.norm(), apart);
    }

    fit_lobes(drop);
}

/// Glass that water clings to lets a splat draw in only here and there, so it keeps one or two
/// arms.
void add_arms(Drop& drop, const Vec2& along, double clinging, Random& random) {
    const Vec2f axis = along.normalized().cast<float>();
    const int arms = random.chance(0.55 * clinging) ? 2 : 1;
    for (int arm = 1; arm <= arms; ++arm) {
        const double turn = 0.6 * random.normal() + (arm == 2 ? random.uniform(1.6, 4.7) : 0);
        const Complex heading = Complex(axis.x(), axis.y()) * Complex(std::polar(1.0, turn));
        const Vec2 direction(heading.real(), heading.imag());
        const double size = random.uniform(0.4, 0.8);
        const double length = random.uniform(0.65, 0.85 + 0.45 * clinging);
        drop.lobe_storage[drop.lobe_count++] = {
            (direction * length * drop.radius).cast<float>(),
            static_cast<float>(size * drop.radius),
            stretch_along(direction, random.uniform(0.3, 0.5 + 0.7 * clinging))};
    }
    fit_lobes(drop);
}

/// Shrinks the lesser lobes into the main one, as water does when it has reason to move.
void round_off(Drop& drop, double t) {
    DropLobe& main = drop.lobe_storage[0];
    for (DropLobe& lobe : drop.lobes()) lobe.offset *= static_cast<float>(1 - t);
    main.radius = static_cast<float>(blend(main.radius, drop.radius, t));
    const auto inside_main = [&](const DropLobe& lobe) {
        return (lobe.offset - main.offset).norm() + lobe.radius < 0.9F * main.radius;
    };
    for (DropLobe& lobe : drop.lobes().subspan(1)) lobe.radius *= static_cast<float>(1 - t / 3);
    const auto lesser = drop.lobes().subspan(1);
    drop.lobe_count -= static_cast<int>(std::ranges::remove_if(lesser, inside_main).size());
}

}  // namespace

Complex stretch_along(const Vec2& direction, double log_aspect) {
    return square(unit_complex(direction)) * static_cast<float>(log_aspect / 2);
}

Drop landed_drop(uint64_t key, const Vec2& position, double volume, const WaterSettings& settings,
                 const Weather& weather, const Vec2& dash) {
    Random random(key, RandomDomain::outline);
    std::array<double, 3> scale{};
    for (size_t axis = 0; axis < scale.size(); ++axis) {
        scale[axis] = 1 + settings.drops.variation[axis] * random.uniform(-1, 1);
    }
    const auto [width, height, depth] = scale;
    const double tallness = physics::cap_height(depth, settings.pane.mean_angle());
    Drop drop = spherical_cap(key, position, volume, std::min(2 * std::atan(tallness), pi / 2));

    const Vec2 pull = weather.pull(drop);
    DropLobe& lobe = drop.lobe_storage[0];
    move_towards(lobe, resting_lobe(drop, settings.drops, pull), 1);
    lobe.stretch += stretch_along(Vec2::UnitX(), std::log(width / height));
    if (!dash.isZero()) lobe.stretch += stretch_along(dash, dash.norm());
    const double clinging = blend(0.07, 1, settings.pane.wetting()) *
                            (1 - settings.pane.beading()) *
                            std::min(settings.drops.irregularity, 1.0);
    if (random.chance(0.85 * clinging * smoothstep(0.12_mm, 0.4_mm, drop.radius)))
        add_arms(drop, dash.isZero() ? Vec2(-pull) : Vec2(-dash), clinging, random);
    finish(drop, settings.drops, pull);
    return drop;
}

Drop merged(const Drop& keeper, const Drop& other, const WaterSettings& settings,
            const Weather& weather) {
    const bool keeper_is_larger = keeper.volume >= other.volume;
    const Drop& large = keeper_is_larger ? keeper : other;
    const Drop& small = keeper_is_larger ? other : keeper;
    const double volume = large.volume + small.volume;
    const double small_fraction = small.volume / volume;

    Drop drop = large;
    drop.key = keeper.key;
    drop.id = keeper.id;
    drop.position += small_fraction * (small.position - large.position);
    drop.velocity += small_fraction * (small.velocity - large.velocity);
    drop.contact_angle = blend(large.contact_angle, small.contact_angle, small_fraction);
    drop.resize(volume);
    drop.radius = physics::cap_radius(volume, drop.contact_angle);

    const Vec2 pull = weather.pull(drop);
    const Vec2 towards = small.position - large.position;
    const bool beside = towards.norm() > 0.6 * large.radius;
    const double snag =
        settings.drops.irregularity *
        smoothstep(0.25_mm, blend(1.8_mm, 0.8_mm, settings.pane.wetting()), drop.radius);
    // A lobe below would be run over by the water that sags into it.
    const double lobe_threshold =
        (towards.dot(pull) > 0 ? 0.3 : 0.12) * blend(1, 0.25, settings.pane.wetting());
    // A hero or a placed drop keeps the plain outline that its user chose.
    const bool directed = keeper.directed();
    if (beside && !directed && snag * small_fraction > lobe_threshold) {
        inherit_lobes(drop, large, small);
    } else if (drop.velocity.isZero()) {
        round_off(drop, std::min(1.0, blend(1.5, 0.5, settings.pane.wetting()) * small_fraction));
        DropLobe& main = drop.lobe_storage[0];
        move_towards(main, resting_lobe(drop, settings.drops, pull),
                     std::min(1.0, 3 * small_fraction));
        if (beside && towards.dot(pull) < 0) {
            main.stretch += stretch_along(towards, snag * std::min(2 * small_fraction, 0.12));
        }
    }
    finish(drop, settings.drops, pull);
    return drop;
}

void streamline(Drop& drop, double step, uint64_t pattern, double travelled,
                const WaterSettings& settings, const Weather& weather) {
    const Vec2 pull = weather.pull(drop);
    const Vec2 ahead = drop.velocity.normalized() + pull.normalized();
    const uint64_t key = mix(pattern, RandomDomain::outline);
    const double along = travelled / 2.7_mm;
    const double snag = settings.drops.irregularity;

    DropLobe head;
    const double haste = std::min(drop.velocity.norm() / 0.15, 1.0);
    // One flank or the other is always held back, so the head is lopsided.
    const Vec2 axis = ahead + perpendicular(ahead) * 0.45 * snag * noise(key + 1, along);
    head.stretch = stretch_along(axis, 0.22 + 0.25 * haste + 0.16 * noise(key, along));

    const double t = std::min(1.0, 1.2 * step / drop.radius);
    // On glass that it clings to, a drop drags its arms a long way.
    round_off(drop, t * blend(1, 0.08, std::sqrt(settings.pane.wetting())));
    move_towards(drop.lobe_storage[0], head, t);
    finish(drop, settings.drops, pull);
}

}  // namespace rainshot
