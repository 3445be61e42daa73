#include "surface/surface.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/noise.h"

namespace rainshot {
namespace {

constexpr double neck_angle = 24.0_deg;
constexpr double neck_width = 0.72;
constexpr double thinning_step = 0.25;

/// One multiply per word, then a full mix: this runs for every piece of every frame.
template <class... T>
uint64_t stamp_of(const T&... floats) {
    const std::array<float, sizeof...(T)> values{floats...};
    std::array<uint64_t, (sizeof...(T) + 1) / 2> words{};
    std::memcpy(words.data(), values.data(), sizeof(values));
    uint64_t hash = 0;
    for (const uint64_t word : words) hash = (std::rotl(hash, 29) ^ word) * 0x9e3779b97f4a7c15U;
    return hash;
}

/// How far beyond its outline a piece can still swell a neighbour.
double fillet_reach(const Piece& piece, double radius) {
    return std::sqrt(square(radius) + 2.6 * piece.fillet / piece.curvature) - radius;
}

void add_caps(const Drop& drop, double shutter_time, std::vector<Piece>& pieces) {
    const auto cotangent = static_cast<float>(std::max(1 / std::tan(drop.contact_angle), 0.0));
    const Vec2 motion = drop.velocity * shutter_time;
    const bool joined = drop.lobe_count > 1 || !drop.velocity.isZero();
    const size_t first = pieces.size();
    double reach = drop.reach;
    for (const Lobe& lobe : drop.lobes()) {
        const float amount = std::sqrt(std::norm(lobe.stretch));
        const float longer = std::exp(amount);
        const Complex axis = amount > 0 ? lobe.stretch / amount : Complex();
        const float mean = (1 / longer + longer) / (2 * lobe.radius);
        const float difference = (1 / longer - longer) / (2 * lobe.radius);
        // The round cap with the same mean curvature, and so the same pressure inside.
        const float radius = 1 / std::sqrt(square(mean) + square(difference));
        const Cap cap{
            .to_round = {mean + difference * axis.real(), difference * axis.imag(),
                         mean - difference * axis.real()},
            .corners = lobe.corners,
            .lean = drop.lean,
            .radius_squared = square(radius),
            .sunk = radius * cotangent,
            .has_corners = lobe.corners != Lobe().corners,
        };
        const float sphere = radius * std::sqrt(1 + square(cotangent));
        Piece& piece = pieces.emplace_back(Piece{
            .shape = cap,
            .origin = drop.position.cast<float>() + lobe.offset,
            .motion = motion.cast<float>(),
            .curvature = 1 / sphere,
            .fillet = (joined ? 0.5F : 0.2F) * radius,
            .id = drop.id,
            .order = static_cast<double>(pieces.size() - first),
            .hull = lobe.hull(drop.position),
        });
        piece.height = 1.3F * (sphere - cap.sunk) + piece.fillet;
        piece.stamp =
            hash_of(drop.id, piece.order,
                    stamp_of(piece.origin.x(), piece.origin.y(), piece.motion.x(), piece.motion.y(),
                             lobe.radius, cotangent, lobe.stretch.real(), lobe.stretch.imag(),
                             drop.lean.x(), drop.lean.y(), lobe.corners[0].real(),
                             lobe.corners[0].imag(), lobe.corners[1].real(), lobe.corners[1].imag(),
                             lobe.corners[2].real(), lobe.corners[2].imag(), piece.fillet));
        reach = std::max(reach, drop.reach + fillet_reach(piece, radius));
    }
    // A ray reflected inside one lobe goes on into the others, so they share their bounds.
    const Box bounds = Box::around(drop.position, motion.cwiseAbs() / 2 + Vec2(reach, reach));
    for (size_t i = first; i < pieces.size(); ++i) pieces[i].bounds = bounds;
}

struct Section {
    Vec2 centre;
    float radius;
    float sunk;
    float fillet;
};

/// Behind the head a stream is a wide, flat neck. That draws in to a thread along the dirt, which
/// then thins between the beads that it will leave.
Section section_at(const Track& track, const TrackPoint& point, double time) {
    const double neck = square(std::clamp(1 - (time - point.time) / point.neck_time, 0.0, 1.0));
    const double worn = std::min(stepped_age(track, point, time, thinning_step) / point.life, 1.0);
    const double thread = point.stream_radius * (1 - point.thinning * worn * std::sqrt(worn));
    const double radius = blend(thread, neck_width * point.head_radius, neck);
    const double angle = std::min(blend(point.contact_angle, neck_angle, neck), pi / 2);
    return {point.centre + (1 - neck) * point.snag.cast<double>(), static_cast<float>(radius),
            static_cast<float>(radius / std::tan(angle)),
            static_cast<float>(radius * blend(0.12, 0.25, neck))};
}

void add_rod(const Track& track, double time, std::vector<Piece>& pieces) {
    const Section from = section_at(track, track.from, time);
    const Section to = section_at(track, track.to, time);
    Rod rod{.along = (to.centre - from.centre).cast<float>(),
            .radius = from.radius,
            .radius_gain = to.radius - from.radius,
            .sunk = from.sunk,
            .sunk_gain = to.sunk - from.sunk};
    rod.inverse_length_squared =
        1 / std::max(rod.along.squaredNorm() - square(rod.radius_gain), 1e-12F);

    const float widest = std::max(from.radius, to.radius);
    const float sphere = Vec2f(from.radius + to.radius, from.sunk + to.sunk).norm() / 2;
    Piece& piece = pieces.emplace_back(Piece{
        .shape = rod,
        .origin = from.centre.cast<float>(),
        .curvature = 1 / sphere,
        .fillet = (from.fillet + to.fillet) / 2,
        .id = track.id,
        .order = track.to.time - time - 1,
        .hull = {from.centre, to.centre, widest},
    });
    piece.height = widest + piece.fillet;
    piece.bounds = piece.hull.bounds().grown(fillet_reach(piece, std::min(from.radius, to.radius)));
    piece.stamp =
        hash_of(track.id, stamp_of(piece.origin.x(), piece.origin.y(), rod.along.x(), rod.along.y(),
                                   from.radius, to.radius, from.sunk, to.sunk, piece.fillet));
}

}  // namespace

double stepped_age(const Track& track, const TrackPoint& point, double time, double step) {
    const double steps = std::floor((time - track.began) / step + 1e-6);
    return std::max(0.0, steps * step - (point.time - track.began));
}

void shape_water(const Water& water, double shutter_time, std::vector<Piece>& pieces) {
    pieces.clear();
    for (const Track& track : water.tracks) {
        const bool flowing = water.time < track.break_time() && track.to.stream_radius > 0 &&
                             track.from.stream_radius > 0;
        if (flowing) add_rod(track, water.time, pieces);
    }
    for (const Drop& drop : water.drops) add_caps(drop, shutter_time, pieces);
}

}  // namespace rainshot
