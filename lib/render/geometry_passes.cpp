#include "render/geometry_passes.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include "render/one_lane.h"
#include "render/tiles.h"

namespace rainshot {
namespace {

/// What the central ray of a pixel meets, and where it goes.
struct Meeting {
    Vec3f normal = Vec3f::UnitZ();
    float height = 0;
    Vec2f velocity = Vec2f::Zero();
    Vec3f direction;
    float transmitted = 0;
};

Meeting meet(const Camera& camera, const Vec2& slope, const Groups& groups) {
    const Vec2 on_pane = camera.pane_point(slope);
    Meeting meeting{.direction = Vec3f(slope.x(), slope.y(), 1).normalized()};
    const One cosine = splat<One>(meeting.direction.z());
    const One now = splat<One>(0);
    Triple<One> point = as_lanes(Vec3f(on_pane.x(), on_pane.y(), 0));

    for (size_t i = 0; i < groups.size(); ++i) {
        const auto near = [&](const Piece* piece) { return piece->bounds.contains(on_pane); };
        if (std::ranges::none_of(groups[i], near)) continue;
        Field<One> field = field_of(groups[i], point, now);
        if (hn::GetLane(field.depth) <= 0) continue;

        const Crossing<One> inner = cross_interface(cosine, camera.pane_index());
        const Crossing<One> outer = cross_interface(inner.cos_t, water_index / camera.pane_index());
        Triple<One> direction = as_lanes(meeting.direction / water_index);
        direction.z = outer.cos_t;
        for (int step = 0; step < 4; ++step) {
            point = moved(point, direction, step_to_surface(field, direction));
            field = field_of(groups[i], point, now);
        }
        const Triple<One> normal = outward_normal(field);
        const Crossing<One> leaving = cross_interface(dot(direction, normal), 1 / water_index);
        return {as_vector(normal), std::max(hn::GetLane(point.z), 0.0F),
                owner_at(groups[i], on_pane.x(), on_pane.y()).velocity,
                as_vector(refracted(direction, normal, leaving, 1 / water_index)).normalized(),
                hn::GetLane((1 - inner.reflectance) * (1 - outer.reflectance) *
                            (1 - leaving.reflectance))};
    }
    meeting.transmitted = hn::GetLane(sheet_transmittance(cosine, camera.pane_index()));
    return meeting;
}

}  // namespace

void trace_geometry(const Moment& moment, const PassPlanes& passes) {
    constexpr std::array ours{Pass::normal, Pass::height, Pass::motion, Pass::stmap};
    if (std::ranges::all_of(ours, [&](Pass pass) { return passes[pass].empty(); })) return;

    const Camera& camera = moment.camera;
    const Raster& raster = camera.raster;
    const Vec2f half = raster.half_extent().cast<float>();
    const auto to_pixels =
        static_cast<float>(moment.frame_time / (raster.step * camera.apparent_distance()));
    const Tiles tiles(camera, raster, moment.surface.pieces,
                      [](const Piece& piece) { return piece.bounds; });
    tbb::parallel_for(tbb::blocked_range<int>(0, tiles.count(), 16), [&](const auto& range) {
        Groups groups;
        for (int tile = range.begin(); tile < range.end(); ++tile) {
            groups.assign(moment.surface.pieces, tiles.bins[tile]);
            for (int i = 0; i < tile_size * tile_size; ++i) {
                const int x = tiles.left_of(tile) + i % tile_size;
                const int y = tiles.top_of(tile) + i / tile_size;
                const auto put = [&](Pass pass, const Vec3f& values) {
                    for (size_t c = 0; c < passes[pass].size(); ++c)
                        passes[pass][c].at(x, y) = values[c];
                };
                const Meeting at = meet(camera, raster.slope_at(x + 0.5, y + 0.5), groups);
                put(Pass::normal, at.normal);
                put(Pass::height, Vec3f(at.height / unit::mm, 0, 0));
                put(Pass::motion, Vec3f(at.velocity.x(), at.velocity.y(), 0) * to_pixels);
                if (passes[Pass::stmap].empty()) continue;
                const Vec2f place =
                    fold_into_view(at.direction, half).slope.cwiseQuotient(2 * half);
                put(Pass::stmap,
                    {place.x() + 0.5F, place.y() + 0.5F, at.transmitted * moment.tint.mean()});
            }
        }
    });
}

}  // namespace rainshot
