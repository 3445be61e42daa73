#include "light/render/geometry_passes.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include "light/render/tiles.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/render/geometry_passes.cpp"
#include <hwy/foreach_target.h>
// The order matters: these must follow foreach_target.h.
#include "light/optics/dielectric-inl.h"
#include "light/render/tile_place-inl.h"
#include "water/surface/field-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {
namespace {

/// What the chief rays of some pixels meet, and where they go.
struct Meeting {
    Vec3<V> normal;
    V height, velocity_x, velocity_y;
    Vec3<V> direction;
    V transmitted;
};

HWY_INLINE Meeting meet(const Pane& pane, const TilePlace& place, int first, const Groups& groups) {
    const V zero = splat<V>(0);
    const auto [on_pane, in_air] =
        place.ray(TilePlace::column_centres(first), TilePlace::row_centre(first));
    Meeting at{{zero, zero, splat<V>(1)},
               zero,
               zero,
               zero,
               in_air,
               sheet_transmittance(in_air.z, pane.ior())};

    for (size_t i = groups.size(); i-- > 0;) {
        const Group group = groups[i];
        Field<V> field = field_of(group, on_pane, zero);
        const Mask wet = field.depth > 0;
        if (hn::AllFalse(Wide(), wet)) continue;

        const Vec3<V> direction = direction_in(water_ior, in_air);
        Vec3<V> point = on_pane;
        for (int step = 0; step < 4; ++step) {
            point = mul_add(point, direction, step_to_surface(field, direction));
            field = field_of(group, point, zero);
        }
        const Vec3<V> normal = outward_normal(field);
        const Crossing<V> leaving = cross_interface(dot(direction, normal), 1 / water_ior);
        const auto velocity = [&](int axis) HWY_ATTR {
            return of_owner(group, on_pane,
                            [&](const Primitive& primitive) { return primitive.velocity[axis]; });
        };
        const V entering = entering_water(in_air.z, pane.ior(), water_ior);
        at = {select(wet, normal, at.normal),
              hn::IfThenElse(wet, at_least(point.z, 0), at.height),
              hn::IfThenElse(wet, velocity(0), at.velocity_x),
              hn::IfThenElse(wet, velocity(1), at.velocity_y),
              select(wet, normalised(refracted(direction, normal, leaving, 1 / water_ior)),
                     at.direction),
              hn::IfThenElse(wet, entering * (1 - leaving.reflectance), at.transmitted)};
    }
    return at;
}

}  // namespace

void trace_geometry_tile(const FrameInputs& inputs, const PassPlanes& passes, const Groups& groups,
                         int left, int top) {
    const PaneProjection projection = inputs.view.projection();
    const TilePlace place(projection, left, top);
    const Vec2f half = projection.raster.half_extent().cast<float>();
    const Folding folding(half);
    const auto to_pixels =
        static_cast<float>(inputs.frame_time / projection.jacobian(place.middle)[0].norm());
    for (int first = 0; first < tile_pixels; first += lanes) {
        const int x = left + first % tile_size;
        const int y = top + first / tile_size;
        const auto put = [&](Pass pass, const Vec3<V>& values) HWY_ATTR {
            const std::array channels{values.x, values.y, values.z};
            for (size_t c = 0; c < passes[pass].size(); ++c)
                hn::Store(channels[c], Wide(), passes[pass][c].row(y) + x);
        };
        const Meeting at = meet(projection.pane, place, first, groups);
        put(Pass::normal, at.normal);
        put(Pass::height, {at.height * static_cast<float>(1 / unit::mm), at.height, at.height});
        put(Pass::motion, {at.velocity_x * to_pixels, at.velocity_y * to_pixels, splat<V>(0)});

        const std::span<Plane> map = passes[Pass::stmap];
        if (map.empty()) continue;
        put(Pass::stmap, at.direction);
        for (int i = x; i < x + lanes; ++i) {
            const Vec3f direction(map[0].at(i, y), map[1].at(i, y), map[2].at(i, y));
            const Vec2f slope =
                folding(projection.pose.rotation.transpose().cast<float>() * direction).slope;
            for (int c = 0; c < 2; ++c) map[c].at(i, y) = slope[c] / (2 * half[c]) + 0.5F;
        }
        hn::Store(at.transmitted * inputs.light.tint.mean(), Wide(), map[2].row(y) + x);
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(trace_geometry_tile);

void trace_geometry(const FrameInputs& inputs, const PassPlanes& passes) {
    constexpr std::array ours{Pass::normal, Pass::height, Pass::motion, Pass::stmap};
    if (std::ranges::all_of(ours, [&](Pass pass) { return passes[pass].empty(); })) return;

    const PaneProjection projection = inputs.view.projection();
    const std::span<const Primitive> primitives = inputs.surface.primitives;
    const Tiles tiles(projection.raster, primitives,
                      [&](size_t i) { return projection.slope_bounds(primitives[i].bounds); });
    tbb::parallel_for(tbb::blocked_range<int>(0, tiles.count(), 16), [&](const auto& range) {
        Groups groups;
        for (int tile = range.begin(); tile < range.end(); ++tile) {
            groups.assign(inputs.surface.primitives, tiles.bins[tile]);
            HWY_DYNAMIC_DISPATCH(trace_geometry_tile)
            (inputs, passes, groups, tiles.left_of(tile), tiles.top_of(tile));
        }
    });
}

}  // namespace rainshot
#endif
