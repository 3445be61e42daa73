#include "water/simulation/settling.h"

#include <algorithm>
#include <unordered_map>

#include "base/core/noise.h"
#include "water/simulation/outline.h"
#include "water/simulation/physics.h"
#include "water/simulation/weather.h"

namespace rainshot {
namespace {

constexpr double fastest_ordinary_rate = 100;

}  // namespace

Settling::Settling(const RainClock& clock)
    : slow_motion_(clock.rate.per_second() > fastest_ordinary_rate) {}

void Settling::landed(const Drop& drop, double time) {
    const DropLobe contact{.radius = static_cast<float>(0.4 * drop.radius)};
    add(drop, drop.radius, time, {contact, contact});
}

void Settling::broke_off(const Drop& bead, const Vec2& along, double time) {
    const DropLobe thread{.radius = static_cast<float>(bead.radius),
                          .stretch = stretch_along(along, 1.4)};
    add(bead, 2 * bead.radius, time, {thread, thread});
}

void Settling::merged(const Drop& drop, const Drop& a, const Drop& b, double time) {
    const auto [small, large] = std::minmax(
        a, b, [](const Drop& left, const Drop& right) { return left.volume < right.volume; });
    // A speck leaves the outline as it was.
    if (small.volume < 0.01 * large.volume) return;
    const auto lobe_of = [&](const Drop& parent) {
        return DropLobe{.offset = (parent.position - drop.position).cast<float>(),
                        .radius = static_cast<float>(parent.radius),
                        .stretch = parent.lobes()[0].stretch};
    };
    add(drop, drop.radius, time, {lobe_of(large), lobe_of(small)});
}

void Settling::add(const Drop& drop, double radius, double time,
                   const std::array<DropLobe, 2>& lobes) {
    if (!slow_motion_) return;
    // What happens during a tick is first shown just after the tick before it.
    const double began = time - tick_length;
    while (!changes_.empty() && changes_.front().began + changes_.front().duration < began)
        changes_.pop_front();
    changes_.push_back({drop.key, began, 1.5 * physics::capillary_time(radius), lobes});
}

void Settling::show(Water& water) const {
    std::unordered_map<uint64_t, const Change*> latest;
    for (const Change& change : changes_) latest[change.key] = &change;
    for (Drop& drop : water.drops) {
        const auto found = latest.find(drop.key);
        if (found == latest.end()) continue;
        const Change& change = *found->second;
        const auto left =
            static_cast<float>(1 - smoothstep(0, change.duration, water.time - change.began));
        if (left == 0) continue;
        if (drop.lobe_count == 1) drop.lobe_storage[drop.lobe_count++] = drop.lobe_storage[0];
        // Each lobe comes from the nearer parent, or two would pass through each other.
        const Vec2f apart = drop.lobe_storage[1].offset - drop.lobe_storage[0].offset;
        const bool crossed = apart.dot(change.lobes[1].offset - change.lobes[0].offset) < 0;
        for (int i = 0; i < drop.lobe_count; ++i) {
            DropLobe& lobe = drop.lobe_storage[i];
            const DropLobe& was = change.lobes[(i == 1) != crossed ? 1 : 0];
            lobe.offset += (was.offset - lobe.offset) * left;
            lobe.radius += (was.radius - lobe.radius) * left;
            lobe.stretch += (was.stretch - lobe.stretch) * left;
        }
        drop.measure();
    }
}

}  // namespace rainshot
