#if defined(RAINSHOT_RENDER_TILE_PLACE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_RENDER_TILE_PLACE_INL_H
#undef RAINSHOT_RENDER_TILE_PLACE_INL_H
#else
#define RAINSHOT_RENDER_TILE_PLACE_INL_H
#endif

#include "base/simd/wide-inl.h"
#include "light/optics/pane_view.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// Where the pixels of one tile lie on the pane.
class TilePlace {
public:
    TilePlace(const PaneProjection& projection, int left, int top)
        : middle(projection.raster.slope_at(left + tile_size / 2.0, top + tile_size / 2.0)),
          corner_(projection.raster.slope_at(left, top).cast<float>()),
          step_(static_cast<float>(projection.raster.step)) {
        // The apparent distance changes so slowly that across a tile it is a straight line.
        const double slope2 = middle.squaredNorm();
        const double distance = projection.apparent_distance(slope2);
        const double rate = (projection.apparent_distance(slope2 + 1e-4) - distance) / 1e-4;
        distance_rate_ = static_cast<float>(rate);
        distance_ = static_cast<float>(distance - rate * slope2);
    }

    HWY_INLINE V slope_x(V x) const {
        return hn::MulAdd(x, splat<V>(step_), splat<V>(corner_.x()));
    }
    HWY_INLINE V slope_y(V y) const {
        return hn::NegMulAdd(y, splat<V>(step_), splat<V>(corner_.y()));
    }
    HWY_INLINE Vec3<V> point(V x, V y) const {
        const V across = slope_x(x);
        const V up = slope_y(y);
        const V distance = hn::MulAdd(across, across, up * up) * distance_rate_ + distance_;
        return {across * distance, up * distance, splat<V>(0)};
    }

    /// Of a vector of the tile's pixels, which are counted row by row.
    static HWY_INLINE V column_centres(int first) {
        return counting_from<V>(first % tile_size + 0.5F);
    }
    static HWY_INLINE V row_centre(int first) {
        const int row = first / tile_size;
        return splat<V>(row + 0.5F);
    }
    HWY_INLINE Vec3<V> centres(int first) const {
        return point(column_centres(first), row_centre(first));
    }

    Vec2 middle;  ///< As a slope.

private:
    Vec2f corner_;
    float step_;
    float distance_ = 0;
    float distance_rate_ = 0;
};

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
