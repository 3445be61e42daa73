#include "light/render/fast/lamp_shadows.h"

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/render/fast/lamp_shadows.cpp"
#include <hwy/foreach_target.h>
// The order matters: what follows must come after foreach_target.h.
#include "base/simd/bilinear-inl.h"
#include "light/optics/dielectric-inl.h"
#include "light/render/fast/defocus-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// `Opening::outside` for a vector of points.
HWY_INLINE V outside(const Opening& opening, V x, V y) {
    x = x * static_cast<float>(opening.squeeze());
    const Vec2f shift = opening.shift().cast<float>();
    V distance = hn::Sqrt(hn::MulAdd(x, x, y * y) + 2 * hn::Abs(x * shift.x() + y * shift.y()) +
                          shift.squaredNorm()) -
                 1;
    for (const Vec2& normal : opening.normals()) {
        distance = hn::Max(distance, x * static_cast<float>(normal.x()) +
                                         y * static_cast<float>(normal.y()) -
                                         static_cast<float>(opening.apothem()));
    }
    return distance;
}

/// `Opening::brightness` over its mean, for a vector of points. Dust is too small to matter.
HWY_INLINE V relative_brightness(const Opening& opening, V x, V y, float edge) {
    V passed = splat<V>(1);
    if (opening.rim() == 0) return passed;
    double mean = 1;
    for (const Opening::Shade& shade : Opening::shades()) {
        if (shade.scale < 0.5) continue;
        const auto scale = static_cast<float>(shade.scale);
        const V distance =
            outside(opening, (x - static_cast<float>(shade.x / opening.squeeze())) * (1 / scale),
                    (y - static_cast<float>(shade.y)) * (1 / scale));
        passed = passed - static_cast<float>(opening.rim() * shade.depth) *
                              smooth_ramp(-edge, edge, distance * -scale);
        mean -= opening.rim() * shade.depth * square(shade.scale);
    }
    return passed * static_cast<float>(1 / mean);
}

void add_disc(const LampShadows::Disc& disc, const Defocus& defocus, const Raster& raster,
              const BlurredLevel::Neighbourhood& sharp, std::span<TilePlane> blurred) {
    const Plane& coverage = sharp.planes[3];
    const auto scale = static_cast<float>(defocus.frame().step / raster.step);
    for (int i = 0; i < tile_pixels; i += lanes) {
        const int column = sharp.left + i % tile_size;
        const int row = sharp.top + i / tile_size;
        const V x = counting_from<V>(column + 0.5F);
        const V y = splat<V>(row + 0.5F);
        const V right = (x - disc.centre.x()) * (1 / disc.radius);
        const V down = (y - disc.centre.y()) * (1 / disc.radius);
        const V inside = at_most(
            outside(disc.opening, right, -down) * (-disc.radius / disc.edge) - disc.inset, 1);
        const Mask lit = inside > 0;
        if (hn::AllFalse(Wide(), lit)) continue;
        // A pixel shows the pane where the lamp's ray through it passed. Beyond the next tile the
        // pane may not be drawn, and the level has no weight.
        const V radius = radii_from(defocus, raster, column, row);
        const V reach = at_most(at_least(radius * scale, 2 - tile_size), tile_size - 2);
        const Bilinear lookup(hn::MulAdd(right, reach, x - (sharp.left - sharp.x)),
                              hn::MulAdd(down, reach, y - (sharp.top - sharp.y)), coverage.width(),
                              coverage.height(), coverage.stride());
        // The shadows fade in, or a hot lamp would make them jump.
        V change = hn::IfThenElseZero(
            lit, inside * smooth_ramp(LampShadows::least_radius, 3, hn::Abs(radius)) *
                     (hn::Load(Wide(), &blurred[3][i]) - lookup.of(coverage.row(0))));
        if (hn::AllTrue(Wide(), change == hn::Zero(Wide()))) continue;
        change = change * relative_brightness(disc.opening, right, -down, 1 / disc.radius);
        for (int c = 0; c < 3; ++c) {
            float* values = &blurred[c][i];
            hn::Store(change * disc.radiance[c] + hn::Load(Wide(), values), Wide(), values);
        }
    }
}

float transmittance_at(float cosine, float ior) {
    return hn::GetLane(sheet_transmittance(splat<V>(cosine), ior));
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(add_disc);
HWY_EXPORT(transmittance_at);

namespace {

std::vector<LampShadows::Disc> discs_of(const LampShadows::Inputs& inputs, const Raster& raster) {
    const auto& [camera, pane] = inputs.view;
    const Raster& frame = camera.raster;
    const double blur = camera.background_blur();
    const double edge =
        1 + (LampSearch::cell_size(frame, inputs.view.cone()) + inputs.streak) / raster.step;
    // A small disc has no room for a picture.
    const double strength = smoothstep(3, 8, blur / frame.step) * (1 - inputs.fog_amount);
    std::vector<LampShadows::Disc> discs;
    if (strength == 0) return discs;
    for (const Lamp& lamp : *inputs.lamps) {
        const Vec2 field = frame.field_of(lamp.slope);
        const Opening opening(camera.aperture, field);
        const auto cosine = static_cast<float>(camera.pose.direction(lamp.slope).normalized().z());
        const auto gain = static_cast<float>(strength / (opening.area() * square(blur))) *
                          HWY_DYNAMIC_DISPATCH(transmittance_at)(cosine, pane.ior());
        discs.push_back({opening, raster.pixel_of(lamp.slope).cast<float>(),
                         lamp.power * inputs.tint * gain, static_cast<float>(blur / raster.step),
                         static_cast<float>(edge),
                         inputs.level > 0 ? static_cast<float>(0.5 / edge) : 0});
    }
    return discs;
}

}  // namespace

LampShadows::LampShadows(const Inputs& inputs)
    : defocus_(inputs.view, true),
      raster_(defocus_.raster_of(inputs.level)),
      discs_(discs_of(inputs, raster_)),
      tiles_(raster_, std::span<const Disc>(discs_), [&](size_t i) {
          return Box::around((*inputs.lamps)[i].slope, inputs.view.camera.background_blur());
      }) {}

void LampShadows::add(const BlurredLevel::Neighbourhood& sharp,
                      std::span<TilePlane> blurred) const {
    const int left = sharp.left;
    const int top = sharp.top;
    const auto [low, high] = defocus_.radii_in(slopes_of(raster_, left, top, tile_size));
    if (std::max(-low, high) < least_radius) return;
    for (const uint32_t index : tiles_.bins[top / tile_size * tiles_.columns + left / tile_size]) {
        HWY_DYNAMIC_DISPATCH(add_disc)
        (discs_[index], defocus_, raster_, sharp, blurred);
    }
}

}  // namespace rainshot
#endif
