#include "water/simulation/streams.h"

#include <algorithm>

namespace rainshot {

void LiveStreams::add(const Track& track) {
    if (track.to.stream_radius == 0) return;
    const Capsule shape{track.from.centre + track.from.snag.cast<double>(),
                        track.to.centre + track.to.snag.cast<double>(), track.to.stream_radius};
    cells_.each(cells_.range_of(shape.bounds()), [&](std::vector<Stretch>& cell) {
        std::erase_if(cell, [&](const Stretch& old) { return old.break_time < track.to.time; });
        cell.push_back({shape, track.break_time()});
    });
}

bool LiveStreams::touch(const Drop& drop, double time) const {
    const auto touches = [&](const Stretch& stretch) {
        return time < stretch.break_time &&
               stretch.shape.distance_from_axis(drop.position) < stretch.shape.radius + drop.radius;
    };
    bool found = false;
    cells_.each(cells_.range_of(Box::around(drop.position, drop.radius)),
                [&](const auto& cell) { found = found || std::ranges::any_of(cell, touches); });
    return found;
}

}  // namespace rainshot
