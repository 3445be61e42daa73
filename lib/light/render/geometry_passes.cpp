#include "light/render/geometry_passes.h"

#include "light/render/frame_motion.h"
#include "light/render/water_in_tiles.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/render/geometry_passes.cpp"
#include <hwy/foreach_target.h>
// The order matters: this must follow foreach_target.h.
#include "light/render/first_hit-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

void trace_geometry_tile(const FrameInputs& inputs, const FrameMotion& in_frame,
                         const PassPlanes& passes, const Groups& groups, int left, int top) {
    const TilePlace place(inputs.view.projection(), left, top);
    const V zero = splat<V>(0);
    for (int first = 0; first < tile_pixels; first += lanes) {
        const int x = left + first % tile_size;
        const int y = top + first / tile_size;
        const auto put = [&](Pass pass, const Vec3<V>& values) HWY_ATTR {
            const std::array channels{values.x, values.y, values.z};
            for (size_t c = 0; c < passes[pass].size(); ++c)
                hn::Store(channels[c], Wide(), passes[pass][c].row(y) + x);
        };
        const FirstHit hit = first_hit(
            place.ray(TilePlace::column_centres(first), TilePlace::row_centre(first)), groups);
        put(Pass::normal, hit.normal);
        put(Pass::height, {hit.height * static_cast<float>(1 / unit::mm), zero, zero});

        const std::span<Plane> motion = passes[Pass::motion];
        if (motion.empty()) continue;
        const bool any_runs =
            !hn::AllFalse(Wide(), hn::Abs(hit.velocity_x) + hn::Abs(hit.velocity_y) > 0);
        if (!inputs.motion && !any_runs) {
            put(Pass::motion, {zero, zero, zero});
            continue;
        }
        // The pane is large and a step is small, so this needs doubles. Z marks water meanwhile.
        put(Pass::motion,
            {hit.velocity_x, hit.velocity_y, hn::IfThenElseZero(hit.wet(), splat<V>(1))});
        for (int i = x; i < x + lanes; ++i) {
            const Vec2 pixel(i + 0.5, y + 0.5);
            const Vec2 step =
                std::exchange(motion[2].at(i, y), 0) > 0
                    ? in_frame.of_water(pixel, Vec2(motion[0].at(i, y), motion[1].at(i, y)))
                    : in_frame.of_background(pixel);
            for (int c = 0; c < 2; ++c) motion[c].at(i, y) = static_cast<float>(step[c]);
        }
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(trace_geometry_tile);

void trace_geometry(const FrameInputs& inputs, const PassPlanes& passes) {
    constexpr std::array ours{Pass::normal, Pass::height, Pass::motion};
    if (std::ranges::all_of(ours, [&](Pass pass) { return passes[pass].empty(); })) return;

    const FrameMotion in_frame(inputs);
    visit_water_in_tiles(
        inputs, [](int /*tile*/) { return true; },
        [&](const Groups& groups, int left, int top) {
            HWY_DYNAMIC_DISPATCH(trace_geometry_tile)(inputs, in_frame, passes, groups, left, top);
        });
}

}  // namespace rainshot
#endif
