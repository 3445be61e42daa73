#include "light/render/reference/water_marcher.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/core/bins.h"
#include "base/core/units.h"

namespace rainshot {

Box wet_area(std::span<const Primitive> primitives) {
    Box area;
    for (const Primitive& primitive : primitives) area = area.joined(primitive.bounds);
    return area.grown(1.0_mm);
}

WaterMarcher::WaterMarcher(std::span<const Primitive> primitives)
    : wet_(wet_area(primitives)),
      cell_size_(std::max(0.6_mm, wet_.size().maxCoeff() / 1000)),
      water_(wet_, cell_size_) {
    // Each cell also knows the water within a step of it, so no step can pass over any.
    std::vector<CellRange> ranges;
    for (const Primitive& primitive : primitives) {
        ranges.push_back(water_.range_of(primitive.bounds.grown(cell_size_ / 2)));
        top_ = std::max(top_, primitive.height);
    }
    const Bins bins(water_.columns(), water_.rows(), ranges);
    size_t cell = 0;
    water_.each(water_.everywhere(),
                [&](Groups& groups) { groups.assign(primitives, bins[cell++]); });
}

WaterMarcher::Probe WaterMarcher::probe(const Vec3f& point, float time, bool rising) const {
    Probe result;
    const Groups& groups = water_.at(point.head<2>().cast<double>());
    for (size_t i = 0; i < groups.size(); ++i) {
        const auto below = [&](const Primitive* primitive) {
            return primitive->height < point.z();
        };
        if (rising && std::ranges::all_of(groups[i], below)) continue;
        const Field<One> field = field_of(groups[i], as_lanes(point), splat<One>(time));
        const float depth = hn::GetLane(field.depth);
        // Inside, the gradient understates the way to the surface; this is its length there.
        const float falloff = hn::GetLane(field.falloff);
        const float steepness = std::sqrt(as_vector(field.gradient).squaredNorm() +
                                          2 * falloff * std::max(depth, 0.0F));
        result.step = std::min(result.step, std::max(0.85F * std::abs(depth) / steepness,
                                                     0.04F * steepness / falloff));
        if (result.group.empty() || depth > result.depth) {
            result.depth = depth;
            result.field = field;
            result.group = groups[i];
        }
    }
    return result;
}

/// The distances along a ray between which it is over the wet part of the pane.
std::pair<float, float> WaterMarcher::over_water(const Ray& ray, float end) const {
    float start = 0;
    for (int axis = 0; axis < 2; ++axis) {
        const float per_run =
            1 / std::copysign(std::max(std::abs(ray.direction[axis]), 1e-9F), ray.direction[axis]);
        const float low = (static_cast<float>(wet_.low[axis]) - ray.point[axis]) * per_run;
        const float high = (static_cast<float>(wet_.high[axis]) - ray.point[axis]) * per_run;
        start = std::max(start, std::min(low, high));
        end = std::min(end, std::max(low, high));
    }
    return {start, end};
}

WaterMarcher::Arrival WaterMarcher::march(Ray ray) const {
    const bool rising = ray.direction.z() > 0;
    const float climb = rising ? top_ - ray.point.z() : ray.point.z();
    const float length = std::min(climb / std::max(std::abs(ray.direction.z()), 1e-9F), 10.0F);
    const float longest_step =
        static_cast<float>(cell_size_ / 2) / std::max(ray.direction.head<2>().norm(), 1e-9F);
    for (auto [near, end] = over_water(ray, length); near < end;) {
        // The least step is one that a float can still take, far along the pane.
        const float step = std::max(std::min(ray.step, longest_step), 1e-6F * near);
        const float far = std::min(near + step, end);
        const Probe there = probe(ray.point + ray.direction * far, ray.time, rising);
        if ((there.depth > 0) != ray.in_water) return settle(ray, near, far, there);
        ray.step = there.step;
        near = far;
    }
    return {length, ray.step};
}

/// Finds the surface between two distances, from the probe at the `far` one. Newton's method
/// gives way to bisection if it would leave them.
WaterMarcher::Arrival WaterMarcher::settle(const Ray& ray, float near, float far,
                                           Probe there) const {
    float distance = far;
    for (int i = 0; i < 8; ++i) {
        const Vec3f gradient = as_vector(there.field.gradient);
        const float error = std::abs(there.depth) * hn::GetLane(there.field.falloff);
        if (error < 1e-4F * gradient.squaredNorm()) break;
        distance -= there.depth / gradient.dot(ray.direction);
        const bool between = distance > near && distance < far;
        if (!between) distance = (near + far) / 2;
        const Probe next = probe(ray.point + ray.direction * distance, ray.time);
        ((next.depth > 0) == ray.in_water ? near : far) = distance;
        there = next;
    }
    return {distance, there.step, there};
}

}  // namespace rainshot
