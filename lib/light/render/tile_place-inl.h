#if defined(RAINSHOT_RENDER_TILE_PLACE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_RENDER_TILE_PLACE_INL_H
#undef RAINSHOT_RENDER_TILE_PLACE_INL_H
#else
#define RAINSHOT_RENDER_TILE_PLACE_INL_H
#endif

#include "base/image/image.h"
#include "base/simd/wide-inl.h"
#include "light/optics/pane_projection.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// A ray as it reaches the pane's outer face.
struct PaneRay {
    Vec3<V> point;
    Vec3<V> in_air;  ///< Its direction, which flat faces leave unchanged.
};

/// A PaneProjection for the pixels of one tile, which are counted from the tile's corner.
class TilePlace {
public:
    TilePlace(const PaneProjection& projection, int left, int top)
        : middle(left + tile_size / 2.0, top + tile_size / 2.0),
          position_(projection.pose.position.cast<float>()),
          corner_(projection.pose.direction(projection.raster.slope_at(left, top)).cast<float>()),
          right_(projection.pose.rotation.col(0).cast<float>()),
          up_(projection.pose.rotation.col(1).cast<float>()),
          step_(static_cast<float>(projection.raster.step)),
          thickness_(static_cast<float>(projection.pane.thickness)),
          ior_squared_(square(projection.pane.ior())) {}

    /// The chief ray.
    HWY_INLINE PaneRay ray(V x, V y) const {
        return ray_from(lanes_of(position_), in_plane(lanes_of(corner_), x * step_, y * -step_));
    }
    /// The ray from a point of the lens, in metres from its centre, that is in `focus` with it.
    HWY_INLINE PaneRay ray(V x, V y, V lens_x, V lens_y, float focus) const {
        const V per_focus = splat<V>(1 / focus);
        return ray_from(in_plane(lanes_of(position_), lens_x, lens_y),
                        in_plane(lanes_of(corner_), hn::NegMulAdd(lens_x, per_focus, x * step_),
                                 hn::NegMulAdd(lens_y, per_focus, y * -step_)));
    }
    HWY_INLINE Vec3<V> point(V x, V y) const { return ray(x, y).point; }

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

    Vec2 middle;  ///< In the raster's pixels.

private:
    static HWY_INLINE Vec3<V> lanes_of(const Vec3f& v) {
        return {splat<V>(v.x()), splat<V>(v.y()), splat<V>(v.z())};
    }

    HWY_INLINE Vec3<V> in_plane(const Vec3<V>& from, V right, V up) const {
        return mul_add(mul_add(from, lanes_of(right_), right), lanes_of(up_), up);
    }

    HWY_INLINE PaneRay ray_from(const Vec3<V>& origin, const Vec3<V>& direction) const {
        Vec3<V> air = normalised(direction);
        air.z = at_least(air.z, static_cast<float>(PaneProjection::grazing));
        const V cos_in_glass = hn::Sqrt(hn::MulAdd(air.z, air.z, splat<V>(ior_squared_ - 1)));
        const V gap = -thickness_ - origin.z;
        const V run = hn::MulAdd(gap, cos_in_glass, air.z * thickness_) / (air.z * cos_in_glass);
        return {{hn::MulAdd(air.x, run, origin.x), hn::MulAdd(air.y, run, origin.y), splat<V>(0)},
                air};
    }

    Vec3f position_, corner_, right_, up_;
    float step_;
    float thickness_;
    float ior_squared_;
};

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
