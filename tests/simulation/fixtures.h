#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>

#include "base/core/random.h"
#include "base/params/document.h"
#include "job/shot/shot.h"
#include "water/simulation/water.h"

namespace rainshot {

inline Shot shot_of(std::string_view preset) {
    return shot_with_preset(Document::parse(std::string("preset: ").append(preset), "shot", {}));
}

/// A preset's weather on 80 x 60 mm of glass.
inline WaterSetup small_pane(uint64_t seed, std::string_view preset = "steady") {
    return {.settings = shot_of(preset).water,
            .seed = seed,
            .pane = Box::around(Vec2::Zero(), Vec2(40.0_mm, 30.0_mm))};
}

inline Water water_at(WaterSource& source, double time) {
    Water water;
    source.water_at(time, water);
    return water;
}

inline bool running(const Drop& drop) {
    return !drop.velocity.isZero();
}

inline const Drop* find_id(const Water& water, uint32_t id) {
    const auto found = std::ranges::find(water.drops, id, &Drop::id);
    return found == water.drops.end() ? nullptr : &*found;
}

inline uint64_t fingerprint(const Drop& drop) {
    uint64_t hash =
        hash_of(drop.id, drop.position.x(), drop.position.y(), drop.volume, drop.bounding_radius,
                drop.velocity.x(), drop.velocity.y(), drop.lean.x(), drop.lean.y());
    for (const DropLobe& lobe : drop.lobes())
        hash = hash_of(hash, lobe.radius, lobe.stretch.real());
    return hash;
}

inline std::multiset<uint64_t> fingerprints(const Water& water) {
    std::multiset<uint64_t> all;
    for (const Drop& drop : water.drops) all.insert(fingerprint(drop));
    for (const Track& track : water.tracks) {
        all.insert(hash_of(track.id, track.to.centre.x(), track.to.time, track.to.stream_radius));
    }
    return all;
}

/// Outlines may come within the gap at which drops join, but may not cross.
inline bool overlapping(const Drop& a, const Drop& b) {
    if ((a.position - b.position).norm() < a.radius + b.radius) return true;
    return std::ranges::any_of(a.lobes(), [&](const DropLobe& ours) {
        return std::ranges::any_of(b.lobes(), [&](const DropLobe& theirs) {
            return ours.hull(a.position).touches(theirs.hull(b.position));
        });
    });
}

inline testing::AssertionResult all_separate(Water water) {
    std::ranges::sort(water.drops, {}, &Drop::id);
    const auto twin = std::ranges::adjacent_find(water.drops, {}, &Drop::id);
    if (twin != water.drops.end()) {
        return testing::AssertionFailure() << "id " << twin->id << " twice at " << water.time;
    }
    const auto left = [](const Drop& drop) { return drop.position.x() - drop.bounding_radius; };
    std::ranges::sort(water.drops, {}, left);
    for (auto a = water.drops.begin(); a != water.drops.end(); ++a) {
        for (auto b = a + 1;
             b != water.drops.end() && left(*b) < a->position.x() + a->bounding_radius; ++b) {
            if (std::abs(a->position.y() - b->position.y()) >
                a->bounding_radius + b->bounding_radius)
                continue;
            if (!overlapping(*a, *b)) continue;
            auto failure = testing::AssertionFailure() << "overlap at " << water.time << " s:";
            for (const Drop& drop : {*a, *b}) {
                failure << "\nradius " << drop.radius << " at " << drop.position.transpose()
                        << " moving " << drop.velocity.transpose();
            }
            return failure;
        }
    }
    return testing::AssertionSuccess();
}

inline HeroSettings directed_hero() {
    return {.position = {-20.0_mm, 20.0_mm},
            .radius = 2.5_mm,
            .land_frame = 13,
            .release_frame = 37,
            .path = {{-5.0_mm, 10.0_mm}, {-20.0_mm, -10.0_mm}},
            .speed = 40.0_mm};
}

}  // namespace rainshot
