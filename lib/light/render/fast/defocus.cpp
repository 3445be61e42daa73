#include "light/render/fast/defocus.h"

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"

namespace rainshot {

Defocus::Defocus(const PaneView& view, bool for_water)
    : frame_(view.camera.raster),
      aperture_(view.camera.aperture),
      centre_(
          (view.camera.aperture_radius / view.apparent_height() * view.camera.pose.rotation(2, 2) -
           view.camera.background_blur()) /
          frame_.step),
      gradient_(view.camera.pose.rotation.row(2).head<2>().transpose() *
                (view.camera.aperture_radius / view.apparent_height() / frame_.step)),
      at_horizon_(-view.camera.background_blur() / frame_.step) {
    if (!for_water) return;
    // The radius for each metre that the focus lies off the pane.
    const double depth = view.apparent_height() / view.camera.pose.facing();
    const double per_metre = view.cone() / depth / frame_.step;
    // A large drop's own picture lies about this far in front of the glass. It needs the lens level
    // only if a focus on the glass blurs it visibly.
    const double blur = 6.0_mm * per_metre;
    const double strength = smoothstep(1, 2, blur) * smoothstep(0.002, 0.004, blur / frame_.width);
    if (strength == 0) return;
    const auto at = [&](double offset) { return static_cast<float>(offset * per_metre); };
    close_up_ = {static_cast<float>(strength),
                 at(2.5_mm),
                 {at(-40.0_mm), at(-20.0_mm), at(8.0_mm), at(16.0_mm)}};
}

Defocus::Range Defocus::radii_in(const Box& slopes) const {
    const double middle = centre_ + gradient_.dot(slopes.low + slopes.high) / 2;
    const double spread = gradient_.cwiseAbs().dot(slopes.size()) / 2;
    return {std::max(middle - spread, at_horizon_), std::max(middle + spread, at_horizon_)};
}

bool Defocus::none() const {
    const auto [low, high] = whole_frame();
    return std::max(-low, high) < Aperture::unseen_radius;
}

bool Defocus::uses(int level, const Range& radii) const {
    const auto [low, high] = radii;
    const auto& [strength, onset, bounds] = close_up_;
    if (level == lens_level) return strength > 0 && high > bounds[0] && low < bounds[3];
    if (strength == 1 && low >= bounds[1] && high <= bounds[2] && std::max(low, -high) >= onset)
        return false;
    return std::max(low, -high) < widest_radius(level) &&
           (level == 0 || std::max(-low, high) > fade_start * widest_radius(level - 1));
}

int Defocus::last_level() const {
    const auto [low, high] = whole_frame();
    int level = 0;
    while (std::max(-low, high) > fade_start * widest_radius(level)) ++level;
    return level;
}

Box slopes_that_reach(const Box& pixels, const PaneView& view) {
    const Raster& raster = view.camera.raster;
    const Defocus defocus(view, false);
    const auto [low, high] = defocus.whole_frame();
    // All the water in a tile of the coarsest level bears on that tile's samples.
    const Box area =
        pixels.grown(2 * std::max(-low, high) + (2 * tile_size << defocus.last_level()));
    return {raster.slope_at(area.low.x(), area.high.y()),
            raster.slope_at(area.high.x(), area.low.y())};
}

}  // namespace rainshot
