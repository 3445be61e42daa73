#include "water/surface/drafts.h"

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "water/surface/dirt.h"
#include "water/surface/streams.h"

namespace rainshot {
namespace {

/// Surface tension keeps a smaller drop smooth, whatever the dirt.
constexpr double speck_radius = 0.35_mm;
constexpr double finest_cell = 0.1_mm;

/// `rounding` takes some of the lobe's stretch away.
Blot blot_of(const Drop& drop, const DropLobe& lobe, float rounding = 0) {
    const float amount = std::sqrt(std::norm(lobe.stretch));
    const float longer = std::exp(amount * (1 - rounding));
    const Complex axis = amount > 0 ? lobe.stretch / amount : Complex();
    const float mean = (1 / longer + longer) / (2 * lobe.radius);
    const float difference = (1 / longer - longer) / (2 * lobe.radius);
    // Its radius is that of the round cap with the same mean curvature, and so the same pressure.
    return {drop.position.cast<float>() + lobe.offset,
            {mean + difference * axis.real(), difference * axis.imag(),
             mean - difference * axis.real()},
            1 / std::sqrt(square(mean) + square(difference))};
}

/// Some drops land on cleaner glass than others, and so no two have the same outline.
double snagging(const Drop& drop) {
    return (0.6 + 0.9 * to_unit(hash_of(drop.key, 1))) * smoothstep(0.15_mm, 1.0_mm, drop.radius);
}

/// Holds all of `parts`.
Capsule hull_of(const std::vector<Capsule>& parts) {
    const auto furthest_from = [&](const Vec2& point) {
        Vec2 best = point;
        for (const Capsule& part : parts) {
            for (const Vec2& end : {part.from, part.to})
                best = (end - point).squaredNorm() > (best - point).squaredNorm() ? end : best;
        }
        return best;
    };
    Capsule hull{furthest_from(parts.front().from)};
    hull.to = furthest_from(hull.from);
    for (const Capsule& part : parts) {
        hull.radius =
            std::max(hull.radius, part.radius + std::max(hull.distance_from_axis(part.from),
                                                         hull.distance_from_axis(part.to)));
    }
    return hull;
}

/// Turns drops and streams into primitives.
class Drafter {
public:
    Drafter(const Water& water, const ShapeSettings& settings, Drafts& result)
        : settings_(settings),
          result_(result),
          cell_(std::clamp(settings.least_radius, finest_cell, 0.25_mm)),
          stream_dirt_(0.085_mm * std::min(std::sqrt(settings.roughness), 1.7)),
          margin_(2.5 * stream_dirt_ + 0.2_mm),
          // In slow motion the steps are shorter, so that a stream takes its time to break.
          streams_(water, std::min(0.25, 6 * settings.frame_time), margin_) {}

    void add_streams() {
        for (const Box& square : streams_.squares()) {
            constexpr double halo = 1.8_mm;
            if (!settings_.seen((square.low + square.high) / 2, square.size().norm() / 2)) continue;
            for (std::vector<Stretch>& set :
                 connected_sets(streams_.meeting(square.grown(halo)), 2 * margin_)) {
                std::vector<Capsule> hulls = hulls_of(set);
                const Box all = bounds_of(hulls);
                std::erase_if(hulls,
                              [&](const Capsule& hull) { return !hull.bounds().meets(square); });
                if (hulls.empty()) continue;
                const Stretch widest =
                    std::ranges::max(set, {}, [](const Stretch& each) { return each.to[2]; });
                result_.sampled.push_back(
                    {{.edge_cotangent = widest.sunk / (2 * widest.to[2]),
                      .flows = true,
                      .id = static_cast<uint32_t>(widest.strand),
                      .hull = hull_of(hulls),
                      .bounds = square.nearest_to(bounds_of(hulls))},
                     {.window = window_on(square.grown(halo).nearest_to(all), cell_),
                      .stretches = std::move(set)}});
            }
        }
    }

    /// The drops that stand for smaller ones wet as much glass as those did.
    void add_or_thin(const Drop& drop) {
        const double share = drop.radius / settings_.least_radius;
        if (share >= 1) return add(drop);
        if (to_unit(hash_of(drop.key, 3)) > square(share)) return;
        Drop larger = drop;
        larger.resize(drop.volume / (share * square(share)));
        add(larger);
    }

private:
    void add(const Drop& drop) {
        const Vec2 motion = drop.velocity * settings_.shutter_time;
        // A neck reaches up the stream behind its drop.
        const double extent = drop.bounding_radius + neck_length * drop.radius + motion.norm() / 2;
        if (!settings_.seen(drop.position, extent)) return;
        const Primitive primitive{
            .motion = motion.cast<float>(),
            .travel = static_cast<float>(motion.norm()),
            .velocity = drop.velocity.cast<float>(),
            .edge_cotangent = static_cast<float>(std::max(1 / std::tan(drop.contact_angle), 0.0)),
            .id = drop.id};
        // No outline shows in a blur of many radii, such as a bow wave's.
        if (drop.radius < std::max(speck_radius, 3 * settings_.least_radius) ||
            (motion.norm() > 8 * drop.radius && drop.velocity.norm() > 0.6))
            return add_caps(drop, primitive);
        // A drop that runs is torn off the dirt before its edge can snag much.
        const double grip = blend(1, 0.5, smoothstep(0, 10.0_mm, drop.velocity.norm()));
        const double dirt =
            std::min(0.11_mm * settings_.roughness * snagging(drop), 0.19 * drop.radius) * grip;
        const Capsule reach{drop.position, drop.position, drop.bounding_radius + dirt};
        const bool on_stream = streams_.touch(reach);
        if (!on_stream && drop.lobe_count == 1 && dirt == 0) return add_caps(drop, primitive);
        add_body(drop, primitive, dirt, on_stream);
    }

    void add_caps(const Drop& drop, Primitive primitive) {
        for (const DropLobe& lobe : drop.lobes()) {
            const Blot blot = blot_of(drop, lobe);
            const float sphere = blot.radius * std::sqrt(1 + square(primitive.edge_cotangent));
            const Cap cap{blot.to_round, drop.lean, square(blot.radius),
                          blot.radius * primitive.edge_cotangent};
            primitive.shape = cap;
            primitive.origin = blot.centre;
            primitive.scale = 1 / sphere;
            primitive.blend_radius = 0.25F * blot.radius;
            primitive.height = 1.3F * (sphere - cap.sunk) + primitive.blend_radius / 2;
            primitive.hull = lobe.hull(drop.position);
            // It can swell a neighbour this far beyond its outline.
            const double swell =
                std::sqrt(square(blot.radius) + 2.4 * primitive.blend_radius * sphere) -
                blot.radius;
            primitive.bounds =
                swept(Box::around(drop.position, drop.bounding_radius + swell), primitive);
            primitive.hash = hash_of_bytes(cap);
            result_.caps.push_back(primitive);
        }
    }

    void add_body(const Drop& drop, Primitive primitive, double dirt, bool on_stream) {
        const auto radius = static_cast<float>(drop.radius);
        const float taper = std::min(0.55F * drop.lean.norm(), 0.2F) *
                            static_cast<float>(std::min(settings_.roughness, 1.0) *
                                               (1.2 * square(to_unit(hash_of(drop.key, 2))) - 0.2));
        Footprint footprint{.body = {drop.position.cast<float>(), radius, 0, drop.lean,
                                     static_cast<float>(dirt), taper}};
        std::vector<Capsule>& hulls = body_hulls_;
        hulls.clear();
        for (const DropLobe& lobe : drop.lobes()) {
            // A stream draws a drop out by itself.
            const Blot blot = blot_of(drop, lobe, on_stream ? 0.5F : 0);
            footprint.blot_storage[footprint.blot_count++] = blot;
            footprint.body.sunk =
                std::max(footprint.body.sunk, blot.radius * primitive.edge_cotangent);
            hulls.push_back(lobe.hull(drop.position));
            hulls.back().radius +=
                2.5 * dirt + (std::abs(taper) / 2 + (drop.lobe_count > 1 ? 0.1 : 0)) * radius;
        }
        Box area = bounds_of(hulls);
        if (on_stream) {
            const Box neck =
                Box::around(drop.position, (neck_length + 0.5) * drop.radius + 1.0_mm).joined(area);
            for (std::vector<Stretch>& set : connected_sets(streams_.meeting(neck), 2 * margin_)) {
                const auto touches = [&](const Stretch& each) {
                    return each.hull().touches(
                        {drop.position, drop.position, drop.bounding_radius + dirt});
                };
                if (std::ranges::none_of(set, touches)) continue;
                for (Stretch& stretch : set) widen_into_neck(drop, stretch);
                footprint.stretches.append_range(set);
            }
            for (Capsule& hull : hulls) hull.radius += 0.1 * radius + 0.1_mm;
            hulls.append_range(hulls_of(footprint.stretches));
            area = neck.grown(0.1 * radius + 0.1_mm).nearest_to(bounds_of(hulls));
        }
        // A drop is 12 to 50 cells across.
        footprint.window =
            window_on(area, std::max(std::min(drop.radius / 6, cell_), drop.radius / 25));
        primitive.flows = on_stream;
        primitive.hull = hull_of(hulls);
        primitive.bounds = swept(area, primitive);
        result_.sampled.push_back({primitive, std::move(footprint)});
    }

    /// A drop's shoulders flow into the stream behind it, over this many of its radii.
    static constexpr double neck_length = 3.8;

    static void widen_into_neck(const Drop& drop, Stretch& stretch) {
        const bool own = stretch.strand == static_cast<float>(drop.id);
        const double length = own ? neck_length * blend(0.85, 1, to_unit(hash_of(drop.id))) : 2.0;
        for (std::array<float, 4>* end : {&stretch.from, &stretch.to}) {
            auto& [x, y, radius, drawn_back] = *end;
            const Vec2 place(x, y);
            const Vec2 away = (place - drop.position) / drop.radius;
            // Its sides run nearly straight into the stream, as a teardrop's do.
            const double nearness = std::pow(std::max(1 - away.norm() / length, 0.0), 1.2);
            const double fresh = 1 - smoothstep(0, 0.15_mm, drawn_back);
            // The glass holds each shoulder back in places of its own, so a head is lopsided.
            const Vec2 cell = place / 2.4_mm;
            const double shoulder = (0.98 + 0.16 * noise(1, cell.x(), cell.y())) * drop.radius;
            const double gain = std::max(shoulder - radius, 0.0) * nearness * fresh;
            const Vec2 shift = perpendicular(away.normalized()) * gain *
                               std::clamp(0.7 * noise(2, cell.x(), cell.y()), -0.45, 0.45);
            *end = {static_cast<float>(x + shift.x()), static_cast<float>(y + shift.y()),
                    static_cast<float>(radius + gain), drawn_back};
        }
    }

    std::vector<Capsule> hulls_of(const std::vector<Stretch>& stretches) const {
        std::vector<Capsule> hulls(stretches.size());
        std::ranges::transform(stretches, hulls.begin(), &Stretch::hull);
        for (Capsule& hull : hulls) hull.radius += margin_;
        return hulls;
    }

    static Box bounds_of(const std::vector<Capsule>& hulls) {
        Box bounds = hulls.front().bounds();
        for (const Capsule& hull : hulls) bounds = bounds.joined(hull.bounds());
        return bounds;
    }

    static Box swept(const Box& box, const Primitive& primitive) {
        const Vec2 half = primitive.motion.cast<double>().cwiseAbs() / 2;
        return {box.low - half, box.high + half};
    }

    /// Its nodes lie on a lattice that is fixed to the glass, so windows that overlap agree.
    Footprint::Window window_on(const Box& area, double cell) const {
        const Vec2 first = (area.low / cell).array().floor() - 2;
        const Vec2 count = (area.high / cell).array().ceil() + 3 - first.array();
        const Vec2 offset =
            Vec2(to_unit(hash_of(settings_.seed, 0)), to_unit(hash_of(settings_.seed, 1))) *
            (DirtMap::period * DirtMap::cell);
        return {(first * cell).cast<float>(),  static_cast<float>(cell),
                static_cast<float>(count.x()), static_cast<float>(count.y()),
                offset.cast<float>(),          static_cast<float>(stream_dirt_)};
    }

    const ShapeSettings& settings_;
    Drafts& result_;
    double cell_;
    double stream_dirt_;
    double margin_;  ///< How far a stream's water can lie beyond its hull.
    Streams streams_;
    std::vector<Capsule> body_hulls_;
};

}  // namespace

void draft(const Water& water, const ShapeSettings& settings, Drafts& drafts) {
    drafts.caps.clear();
    drafts.sampled.clear();
    Drafter drafter(water, settings, drafts);
    drafter.add_streams();
    for (const Drop& drop : water.drops) drafter.add_or_thin(drop);
}

}  // namespace rainshot
