#pragma once

#include <array>

#include "base/image/image.h"
#include "light/optics/pane_view.h"

namespace rainshot {

/// The pane's circle of confusion over the frame, and the level at which each size is drawn.
///
/// Level n is drawn sharp on pixels 2^n times the frame's, and then blurred by up to its
/// `widest_radius`. In a close-up, a drop's own picture comes into focus some millimetres
/// in front of the glass, which no blur of a layer can show. There the `lens_level` takes rays
/// from all over the lens instead. Each level fades into the next, so nothing pops.
class Defocus {
public:
    static constexpr int lens_level = -1;
    /// In the frame's pixels.
    static float widest_radius(int level) { return 10 * static_cast<float>(1 << level); }
    /// A level starts to fade into the next at this fraction of its widest radius.
    static constexpr float fade_start = 0.7F;
    /// Round each level's raster, in its own pixels.
    static constexpr int margin = tile_size;

    /// Signed radii, in the frame's pixels.
    struct Range {
        double low, high;
    };

    /// The lens level has `strength` as its weight between the second and third of `radii`, and
    /// none outside the first and fourth. It also fades in from exact focus up to `onset`.
    struct CloseUp {
        float strength = 0;
        float onset = 1;
        std::array<float, 4> radii{};

        bool operator==(const CloseUp&) const = default;
    };

    /// Only water has a lens level.
    Defocus(const PaneView& view, bool for_water);

    const Raster& frame() const { return frame_; }
    const Aperture& aperture() const { return aperture_; }
    const CloseUp& close_up() const { return close_up_; }
    Raster raster_of(int level) const { return frame_.coarser(1 << std::max(level, 0), margin); }

    /// The radius is `centre() + gradient() . slope`, and at least `at_horizon()`.
    double radius(const Vec2& slope) const {
        return std::max(centre_ + gradient_.dot(slope), at_horizon_);
    }
    double centre() const { return centre_; }
    const Vec2& gradient() const { return gradient_; }
    double at_horizon() const { return at_horizon_; }
    Range radii_in(const Box& slopes) const;
    Range whole_frame() const { return radii_in(Box::around(Vec2::Zero(), frame_.half_extent())); }

    /// Whether the whole pane is so sharp that level 0 needs no blur.
    bool none() const;
    /// Whether a level has any weight at those radii.
    bool uses(int level, const Range& radii) const;
    int last_level() const;

    bool operator==(const Defocus&) const = default;

private:
    Raster frame_;
    Aperture aperture_;
    double centre_;
    Vec2 gradient_;
    double at_horizon_;
    CloseUp close_up_;
};

/// The slopes of all the water that bears on some of the frame's `pixels`.
Box slopes_that_reach(const Box& pixels, const PaneView& view);

/// The slopes of a square of a raster's pixels.
inline Box slopes_of(const Raster& raster, double left, double top, double size) {
    return {raster.slope_at(left, top + size), raster.slope_at(left + size, top)};
}

}  // namespace rainshot
