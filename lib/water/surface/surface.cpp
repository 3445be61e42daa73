#include "water/surface/surface.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/core/noise.h"

namespace rainshot {
namespace {

constexpr double neck_angle = 17.0_deg;
constexpr double neck_width = 0.8;
constexpr double thinning_step = 0.33;

/// One multiply per word, since this runs for every primitive of every frame. It takes a struct
/// of floats whole, so a new member cannot be left out.
template <class Floats>
uint64_t hash_of_bytes(const Floats& floats) {
    static_assert(alignof(Floats) == sizeof(float));
    std::array<uint64_t, (sizeof(Floats) + 7) / 8> words{};
    std::memcpy(words.data(), &floats, sizeof(Floats));
    uint64_t hash = 0;
    for (const uint64_t word : words) hash = (std::rotl(hash, 29) ^ word) * 0x9e3779b97f4a7c15U;
    return hash;
}

/// Its height and bounds follow from these.
template <class Shape>
uint64_t picture_hash(const Primitive& primitive, const Shape& shape) {
    const std::array placement{primitive.origin.x(),
                               primitive.origin.y(),
                               primitive.motion.x(),
                               primitive.motion.y(),
                               primitive.velocity.squaredNorm(),
                               primitive.scale,
                               primitive.blend_radius};
    return hash_of(primitive.id, hash_of_bytes(placement), hash_of_bytes(shape));
}

/// How far beyond its outline a cap can still swell a neighbour.
double blend_margin(const Primitive& primitive, double radius) {
    return std::sqrt(square(radius) + 2.4 * primitive.blend_radius / primitive.scale) - radius;
}

void add_caps(const Drop& drop, double shutter_time, std::vector<Primitive>& primitives) {
    const auto cotangent = static_cast<float>(std::max(1 / std::tan(drop.contact_angle), 0.0));
    const Vec2 motion = drop.velocity * shutter_time;
    const size_t first = primitives.size();
    double bounding_radius = drop.bounding_radius;
    for (const DropLobe& lobe : drop.lobes()) {
        const float amount = std::sqrt(std::norm(lobe.stretch));
        const float longer = std::exp(amount);
        const Complex axis = amount > 0 ? lobe.stretch / amount : Complex();
        const float mean = (1 / longer + longer) / (2 * lobe.radius);
        const float difference = (1 / longer - longer) / (2 * lobe.radius);
        // The round cap with the same mean curvature, and so the same pressure inside.
        const float radius = 1 / std::sqrt(square(mean) + square(difference));
        const float sphere = radius * std::sqrt(1 + square(cotangent));
        const Cap cap{
            .to_round = {mean + difference * axis.real(), difference * axis.imag(),
                         mean - difference * axis.real()},
            .corners = lobe.corners,
            .lean = drop.lean,
            .radius_squared = square(radius),
            .sunk = radius * cotangent,
            .has_corners = lobe.corners != DropLobe().corners ? 1 : 0,
        };
        Primitive& primitive = primitives.emplace_back(Primitive{
            .shape = cap,
            .origin = drop.position.cast<float>() + lobe.offset,
            .motion = motion.cast<float>(),
            .travel = static_cast<float>(motion.norm()),
            .velocity = drop.velocity.cast<float>(),
            .scale = 1 / sphere,
            .blend_radius = (drop.lobe_count > 1 ? 0.5F : 0.25F) * radius,
            .edge_cotangent = cotangent,
            .id = drop.id,
            .order = static_cast<double>(primitives.size() - first),
            .hull = lobe.hull(drop.position),
        });
        primitive.height = 1.3F * (sphere - cap.sunk) + primitive.blend_radius / 2;
        primitive.hash = mix(picture_hash(primitive, cap), primitive.order);
        bounding_radius =
            std::max(bounding_radius, drop.bounding_radius + blend_margin(primitive, radius));
    }
    // A ray reflected inside one lobe goes on into the others, so they share their bounds.
    const Box bounds =
        Box::around(drop.position, motion.cwiseAbs() / 2 + Vec2(bounding_radius, bounding_radius));
    for (size_t i = first; i < primitives.size(); ++i) primitives[i].bounds = bounds;
}

/// A stream's cap at one point: x, y, radius, and how far it is sunk.
using Section = Eigen::Vector4d;

/// Behind the head a stream is a wide, flat neck. That draws in to a thread along the dirt, which
/// then thins between the beads that it will leave.
Section section_at(const Track& track, const TrackPoint& point, double time) {
    const double neck = square(std::clamp(1 - (time - point.time) / point.neck_time, 0.0, 1.0));
    const double worn = std::min(stepped_age(track, point, time, thinning_step) / point.life, 1.0);
    const double thread = point.stream_radius * (1 - point.thinning * worn * std::sqrt(worn));
    const double radius = blend(thread, neck_width * point.head_radius, neck);
    const double angle =
        std::min(blend(point.contact_angle, neck_angle, neck * (2 - neck)), pi / 2);
    const Vec2 centre = point.centre + (1 - neck) * point.snag.cast<double>();
    return {centre.x(), centre.y(), radius, radius / std::tan(angle)};
}

/// A span of the quadratic B-spline through a runner's points.
void add_segment(const Track& track, double time, std::vector<Primitive>& primitives) {
    const Section before = section_at(track, track.before, time);
    const Section middle = section_at(track, track.from, time);
    const Section after = section_at(track, track.to, time);
    const Section start = (before + middle) / 2;
    const Section end = (middle + after) / 2;
    const Section rate = middle - before;
    const Section bend = end - start - rate;
    const auto terms = [&](int i, double first) {
        return std::array{static_cast<float>(first), static_cast<float>(rate[i]),
                          static_cast<float>(bend[i])};
    };
    const Vec2f chord = (end - start).head<2>().cast<float>();
    const float length2 = chord.squaredNorm() + 1e-14F;
    const SweptSegment segment{terms(0, 0),        terms(1, 0),     terms(2, start[2]),
                               terms(3, start[3]), chord / length2, 0.3F * length2};

    const Section most = start.cwiseMax(middle).cwiseMax(end);
    Primitive& primitive = primitives.emplace_back(Primitive{
        .shape = segment,
        .origin = start.head<2>().cast<float>(),
        .scale = 1 / track.first_radius,
        .blend_radius = 0.07F * track.first_radius,
        .edge_cotangent = static_cast<float>(std::min(start[3] / start[2], end[3] / end[2])),
        .height = static_cast<float>(1.3 * most[2] + 0.03 * track.first_radius),
        .id = track.id,
        .order = track.to.time - time - 1,
        .hull = {start.head<2>(), end.head<2>(), most[2] + bend.head<2>().norm() / 4},
    });
    primitive.bounds =
        primitive.hull.bounds().grown(blend_margin(primitive, std::min(start[2], end[2])));
    primitive.hash = picture_hash(primitive, segment);
}

}  // namespace

double stepped_age(const Track& track, const TrackPoint& point, double time, double step) {
    const double steps = std::floor((time - track.began) / step + 1e-6);
    return std::max(0.0, steps * step - (point.time - track.began));
}

void shape_water(const Water& water, double shutter_time, std::vector<Primitive>& primitives) {
    primitives.clear();
    for (const Track& track : water.tracks) {
        const bool flowing = water.time < track.break_time() && track.to.stream_radius > 0 &&
                             track.before.stream_radius > 0;
        if (flowing) add_segment(track, water.time, primitives);
    }
    for (const Drop& drop : water.drops) add_caps(drop, shutter_time, primitives);
}

}  // namespace rainshot
