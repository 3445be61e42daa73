#include "water/surface/streams.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/core/noise.h"

namespace rainshot {
namespace {

/// A stream thins between the beads that it will leave. At last it draws back, and the dirt decides
/// where it parts first.
std::array<float, 4> end_at(const Track& track, const TrackPoint& point, double time,
                            double time_step) {
    // A stream that lasts wears slowly, and needs no more steps than one that does not.
    const double step = std::ldexp(time_step, std::max(std::ilogb(point.life / 2), 0));
    const double worn = std::min(stepped_age(track, point, time, step) / point.life, 1.0);
    const Vec2f centre = point.centre.cast<float>() + point.snag;
    const double radius = point.stream_radius * (1 - point.thinning * worn * std::sqrt(worn));
    const double drawn_back =
        (radius / 2 + 0.08_mm) * smoothstep(0.55, 1, worn) * smoothstep(0.1, 0.45, point.thinning);
    return {centre.x(), centre.y(), static_cast<float>(radius), static_cast<float>(drawn_back)};
}

Stretch stretch_of(const Track& track, double time, double time_step) {
    // One pressure holds along a stream, so its narrow parts are flatter than its wide ones.
    const double usual = blend(0.5_mm, track.to.stream_radius, 0.6);
    return {end_at(track, track.from, time, time_step), end_at(track, track.to, time, time_step),
            static_cast<float>(2 * usual /
                               std::tan(std::min<double>(track.to.contact_angle, 80.0_deg))),
            static_cast<float>(track.id)};
}

int square_of(double place) {
    return static_cast<int>(std::floor(place / Streams::square_size));
}

}  // namespace

double stepped_age(const Track& track, const TrackPoint& point, double time, double step) {
    const double laid = point.time - track.began;
    const double stagger = 0.2 * laid;
    return std::max(
        0.0, std::floor((time - track.began - stagger) / step + 1e-6) * step + stagger - laid);
}

Streams::Streams(const Water& water, double time_step, double margin) : margin_(margin) {
    for (const Track& track : water.tracks) {
        if (water.time < track.break_time() && track.from.stream_radius > 0 &&
            track.to.stream_radius > 0)
            stretches_.push_back(stretch_of(track, water.time, time_step));
    }
    if (stretches_.empty()) return;
    std::ranges::sort(stretches_, {}, [](const Stretch& each) {
        return std::tuple(each.strand, each.from[1], each.from[0], each.to[1]);
    });
    Box area = stretches_.front().hull().bounds();
    for (const Stretch& stretch : stretches_) area = area.joined(stretch.hull().bounds());
    area = area.grown(margin);
    all_ = {square_of(area.low.x()), square_of(area.low.y()), square_of(area.high.x()),
            square_of(area.high.y())};
    std::vector<CellRange> ranges(stretches_.size());
    std::ranges::transform(stretches_, ranges.begin(), [&](const Stretch& each) {
        return range_of(each.hull().bounds().grown(margin));
    });
    bins_ = Bins(all_.right - all_.left + 1, all_.top - all_.bottom + 1, ranges);
}

CellRange Streams::range_of(const Box& area) const {
    return {std::max(square_of(area.low.x()), all_.left) - all_.left,
            std::max(square_of(area.low.y()), all_.bottom) - all_.bottom,
            std::min(square_of(area.high.x()), all_.right) - all_.left,
            std::min(square_of(area.high.y()), all_.top) - all_.bottom};
}

template <class Visit>
void Streams::each_near(const Box& area, Visit visit) const {
    if (stretches_.empty()) return;
    const CellRange range = range_of(area);
    for (int y = range.bottom; y <= range.top; ++y) {
        for (int x = range.left; x <= range.right; ++x) {
            for (const uint32_t index : bins_[y * (all_.right - all_.left + 1) + x]) {
                if (stretches_[index].hull().bounds().grown(margin_).meets(area)) visit(index);
            }
        }
    }
}

bool Streams::touch(const Capsule& shape) const {
    bool found = false;
    each_near(shape.bounds(),
              [&](uint32_t index) { found = found || stretches_[index].hull().touches(shape); });
    return found;
}

std::vector<Stretch> Streams::meeting(const Box& area) const {
    std::vector<uint32_t> indices;
    each_near(area, [&](uint32_t index) { indices.push_back(index); });
    std::ranges::sort(indices);
    indices.erase(std::ranges::unique(indices).begin(), indices.end());
    std::vector<Stretch> found(indices.size());
    std::ranges::transform(indices, found.begin(),
                           [&](uint32_t index) { return stretches_[index]; });
    return found;
}

std::vector<Box> Streams::squares() const {
    std::vector<Box> found;
    for (int y = all_.bottom, bin = 0; y <= all_.top && !stretches_.empty(); ++y) {
        for (int x = all_.left; x <= all_.right; ++x, ++bin) {
            if (!bins_[bin].empty())
                found.push_back({Vec2(x, y) * square_size, Vec2(x + 1, y + 1) * square_size});
        }
    }
    return found;
}

std::vector<std::vector<Stretch>> connected_sets(const std::vector<Stretch>& stretches,
                                                 double gap) {
    // A strand stays together, so only strands need joining.
    std::vector<size_t> labels(stretches.size());
    for (size_t i = 1; i < labels.size(); ++i)
        labels[i] = stretches[i].strand == stretches[i - 1].strand ? labels[i - 1] : i;
    for (size_t i = 0; i < labels.size(); ++i) {
        Capsule hull = stretches[i].hull();
        hull.radius += gap;
        const Box bounds = hull.bounds();
        for (size_t j = 0; j < i; ++j) {
            if (labels[i] == labels[j] || !bounds.meets(stretches[j].hull().bounds()) ||
                !hull.touches(stretches[j].hull()))
                continue;
            const auto [kept, lost] = std::minmax({labels[i], labels[j]});
            std::ranges::replace(labels, lost, kept);
        }
    }
    std::vector<std::vector<Stretch>> sets(labels.size());
    for (size_t i = 0; i < labels.size(); ++i) sets[labels[i]].push_back(stretches[i]);
    std::erase_if(sets, [](const auto& set) { return set.empty(); });
    return sets;
}

}  // namespace rainshot
