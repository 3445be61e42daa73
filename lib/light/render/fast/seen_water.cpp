#include "light/render/fast/seen_water.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <cmath>

#include "base/core/random.h"
#include "light/render/fast/defocus.h"

namespace rainshot {
namespace {

/// Widens the bounds by the glass beside the primitive from which rays leave towards its flank.
void add_overhang(const Pose& pose, Primitive& primitive) {
    const Vec2 run = primitive.hull.from - pose.position.head<2>();
    const double width =
        overhang_of(primitive, -pose.position.z() / Vec2(run.norm(), pose.position.z()).norm());
    if (width == 0) return;
    const Vec2 overhang = run.normalized() * width;
    primitive.bounds = primitive.bounds.joined(
        {primitive.bounds.low - overhang, primitive.bounds.high - overhang});
}

void add_sweep(const Vec2& sweep, Primitive& primitive) {
    primitive.motion -= sweep.cast<float>();
    primitive.travel = primitive.motion.norm();
    primitive.bounds = {primitive.bounds.low - sweep.cwiseAbs() / 2,
                        primitive.bounds.high + sweep.cwiseAbs() / 2};
    primitive.hash = hash_of(primitive.hash, sweep.x(), sweep.y());
}

bool sees_at_a_slant(const PaneProjection& projection) {
    const Vec2 half = projection.raster.half_extent();
    return std::ranges::any_of(
        std::array<Vec2, 4>{half, -half, {half.x(), -half.y()}, {-half.x(), half.y()}},
        [&](const Vec2& corner) {
            return projection.pose.direction(corner).normalized().z() < slanted_cosine;
        });
}

}  // namespace

double overhang_of(const Primitive& primitive, double cosine) {
    const double sine = std::sqrt(std::max(1 - square(cosine), 0.0));
    // Sag steepens one edge by up to about a half.
    const double cotangent = primitive.edge_cotangent / 1.5;
    const double sphere = std::sqrt(1 + square(cotangent));
    if (sine * sphere <= cotangent) return 0;
    return primitive.hull.radius * ((sphere - cotangent * sine) / std::max(cosine, 0.15) - 1);
}

void SeenWater::update(const FrameInputs& inputs) {
    const PaneProjection projection = inputs.view.projection();
    const std::vector<Primitive>& own = inputs.surface.primitives;
    const bool slanted = sees_at_a_slant(projection);
    const bool swept = inputs.sweeps();
    adjusted_.resize(slanted || swept ? own.size() : 0);
    primitives_ = adjusted_.empty() ? own : adjusted_;
    slopes_.resize(own.size());
    const std::optional<Box> wanted =
        inputs.region ? std::optional(slopes_that_reach(*inputs.region, inputs.view))
                      : std::nullopt;
    const Box near_frame = Box::around(Vec2::Zero(), Vec2(2 * projection.raster.half_extent()));
    tbb::parallel_for(tbb::blocked_range<size_t>(0, own.size(), 512), [&](const auto& range) {
        for (size_t i = range.begin(); i < range.end(); ++i) {
            if (!adjusted_.empty()) adjusted_[i] = own[i];
            if (slanted) add_overhang(projection.pose, adjusted_[i]);
            if (swept) {
                const std::optional<Vec2> slope = projection.slope_of(own[i].hull.from);
                if (slope && near_frame.contains(*slope)) {
                    add_sweep(inputs.motion->sweep(projection.raster.pixel_of(*slope)),
                              adjusted_[i]);
                }
            }
            slopes_[i] = projection.slope_bounds(primitives_[i].bounds);
            if (wanted && slopes_[i] && !wanted->meets(*slopes_[i])) slopes_[i].reset();
        }
    });
}

}  // namespace rainshot
