#include "water/simulation/drop.h"

#include <algorithm>
#include <cmath>

#include "base/core/random.h"
#include "water/simulation/physics.h"

namespace rainshot {
namespace {

float size_of(Complex value) {
    // std::abs would guard against overflow, at five times the cost.
    return std::sqrt(std::norm(value));
}

}  // namespace

Capsule DropLobe::hull(const Vec2& drop_position) const {
    const Vec2 centre = drop_position + offset.cast<double>();
    const double amount = size_of(stretch);
    if (amount < 1e-6) return {centre, centre, radius};

    const double cosine = std::clamp(stretch.real() / amount, -1.0, 1.0);
    const Vec2 axis(std::sqrt((1 + cosine) / 2),
                    std::copysign(std::sqrt((1 - cosine) / 2), stretch.imag()));
    const double longer = std::exp(amount);
    const Vec2 half = axis * radius * (longer - 1 / longer);
    return {centre - half, centre + half, radius / longer};
}

void Drop::resize(double new_volume) {
    const double scale = std::cbrt(new_volume / volume);
    volume = new_volume;
    radius *= scale;
    for (DropLobe& lobe : lobes()) {
        lobe.offset *= static_cast<float>(scale);
        lobe.radius *= static_cast<float>(scale);
    }
    measure();
}

void Drop::measure() {
    bounding_radius = radius;
    for (const DropLobe& lobe : lobes()) {
        const double longest = lobe.radius * std::exp(size_of(lobe.stretch));
        bounding_radius = std::max(bounding_radius, lobe.offset.norm() + longest);
    }
}

DropRecord Drop::record() const {
    return {position.x(), position.y(), radius,       contact_angle,
            id,           volume,       velocity.x(), velocity.y()};
}

uint32_t id_of_event(uint64_t key, int attempt, int series) {
    constexpr uint32_t first_id = first_event_id + route_id_count;
    constexpr uint32_t per_series = (highest_id + 1 - first_id) / id_series_count;
    // A series that is all but full borrows from the next.
    constexpr int attempts_per_series = 64;
    const uint32_t drawn_from = (series + attempt / attempts_per_series) % id_series_count;
    return first_id + drawn_from * per_series + mix(key, attempt) % per_series;
}

Drop spherical_cap(uint64_t key, const Vec2& position, double volume, double contact_angle) {
    Drop drop{.key = key, .position = position, .volume = volume, .contact_angle = contact_angle};
    drop.radius = drop.bounding_radius = physics::cap_radius(volume, contact_angle);
    drop.lobe_storage[0].radius = static_cast<float>(drop.radius);
    return drop;
}

bool touching(const Drop& a, const Drop& b) {
    const double distance2 = (a.position - b.position).squaredNorm();
    if (distance2 >= square(a.bounding_radius + b.bounding_radius + contact_gap)) return false;
    if (distance2 < square(a.radius + b.radius + contact_gap)) return true;
    for (const DropLobe& lobe : a.lobes()) {
        Capsule hull = lobe.hull(a.position);
        hull.radius += contact_gap;
        for (const DropLobe& other : b.lobes()) {
            if (hull.touches(other.hull(b.position))) return true;
        }
    }
    return false;
}

}  // namespace rainshot
