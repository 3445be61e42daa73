#include "water/simulation/stitch.h"

#include <algorithm>
#include <tuple>

#include "base/core/random.h"
#include "water/simulation/patch.h"
#include "water/simulation/random_domain.h"

namespace rainshot {
namespace {

constexpr double stitch_cell_size = 6.0_mm;

Box bounds_of(const Drop& drop) {
    return Box::around(drop.position, drop.bounding_radius + contact_gap);
}

Capsule swept_by(const Track& track) {
    return {track.from.centre, track.to.centre, track.to.head_radius};
}

bool encloses(const Box& outer, const Box& inner) {
    return outer.contains(inner.low) && outer.contains(inner.high);
}

bool sweeps(const Track& track, const Drop& drop, double time) {
    const double away = longest_sweep * to_unit(mix(drop.key, RandomDomain::stitch));
    return time < track.shown_until(away) &&
           swept_by(track).touches({drop.position, drop.position, drop.radius});
}

struct Candidate {
    const Drop* drop;
    const PatchWater* patch;
    bool hidden = false;
};

/// The water that can meet another patch's.
struct Cell {
    std::vector<size_t> candidates;
    std::vector<std::pair<const Track*, const PatchWater*>> tracks;
};

void hide_what_gives_way(std::vector<Candidate>& candidates, const Grid<Cell>& cells,
                         size_t hero_count) {
    const auto rank = [&](const Drop& drop) {
        return std::tuple(drop.id <= hero_count, drop.shared, !drop.velocity.isZero(), drop.volume,
                          drop.key);
    };
    for (Candidate& ours : candidates) {
        const Drop& drop = *ours.drop;
        const bool sweepable = drop.id > hero_count && drop.velocity.isZero();
        cells.each(cells.range_of(bounds_of(drop)), [&](const Cell& cell) {
            for (const size_t index : cell.candidates) {
                Candidate& theirs = candidates[index];
                if (theirs.patch == ours.patch || !touching(drop, *theirs.drop)) continue;
                (rank(drop) < rank(*theirs.drop) ? ours : theirs).hidden = true;
            }
            for (const auto& [track, patch] : cell.tracks) {
                if (sweepable && patch != ours.patch && sweeps(*track, drop, patch->water.time))
                    ours.hidden = true;
            }
        });
    }
}

}  // namespace

void stitch(std::span<const PatchWater* const> patches, const WaterSetup& whole, const Box& area,
            Water& water) {
    water.drops.clear();
    water.tracks.clear();
    const Box near = stitched_from(area);
    const bool seams = patches.size() > 1;
    Grid<Cell> cells(seams ? whole.pane.nearest_to(near) : Box(),
                     std::max(stitch_cell_size, near.size().maxCoeff() / 1000));
    std::vector<Candidate> candidates;
    for (const PatchWater* patch : patches) {
        water.time = patch->water.time;
        const auto elsewhere = [&](const Vec2& point) {
            return !patch->area.contains(whole.pane.nearest_to(point));
        };
        for (const Drop& drop : patch->water.drops) {
            if (drop.shared && elsewhere(drop.position)) continue;
            const Box bounds = bounds_of(drop);
            if (!near.meets(bounds) || !encloses(patch->reach, bounds)) continue;
            if (seams && !encloses(patch->area, bounds)) {
                cells.each(cells.range_of(bounds),
                           [&](Cell& cell) { cell.candidates.push_back(candidates.size()); });
            }
            candidates.push_back({&drop, patch});
        }
        const Box private_area = patch->area.grown(-patch_reach);
        for (const Track& track : patch->water.tracks) {
            if (track.shared && elsewhere(track.to.centre)) continue;
            const Box bounds = swept_by(track).bounds();
            if (!near.meets(bounds) || !encloses(patch->reach, bounds)) continue;
            if (seams && !track.shared && !encloses(private_area, bounds)) {
                cells.each(cells.range_of(bounds),
                           [&](Cell& cell) { cell.tracks.emplace_back(&track, patch); });
            }
            if (area.meets(bounds) && water.time < track.shown_until(whole.track_memory))
                water.tracks.push_back(track);
        }
    }
    if (seams) hide_what_gives_way(candidates, cells, whole.settings.heroes.size());
    for (const Candidate& candidate : candidates) {
        if (!candidate.hidden && area.meets(bounds_of(*candidate.drop)))
            water.drops.push_back(*candidate.drop);
    }
}

}  // namespace rainshot
