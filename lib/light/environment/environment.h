#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "base/core/units.h"
#include "light/environment/background_settings.h"
#include "light/environment/folding.h"
#include "light/environment/texture.h"
#include "light/optics/raster.h"

namespace rainshot {

class Surround;

/// The camera that a plate goes with.
struct Framing {
    Raster raster;
    Eigen::Matrix3d rotation = Eigen::Matrix3d::Identity();
    /// A plate with a field of view of its own stays where the camera first pointed.
    Eigen::Matrix3d first_rotation = Eigen::Matrix3d::Identity();
    /// From the pane's axes to a panorama's, before that is panned or tilted.
    Eigen::Matrix3d to_world = Eigen::Matrix3d::Identity();
};

/// The light that arrives from outdoors, by direction, at one instant.
class Environment {
public:
    Environment(std::shared_ptr<const Texture> texture, const BackgroundSettings& settings,
                FrameTime time, const Framing& framing);

    /// The same, this many times as bright.
    Environment brightened(double gain) const;
    /// Puts a panorama round a plate, in place of its own continuation.
    Environment surrounded_by(Environment panorama) const;
    /// The same with an inferred one. A panorama, or a plate that has one round it, stays as it is.
    Environment surrounded_by(std::shared_ptr<const Surround> inferred) const;
    /// Adds light that lies over its picture, which may be null.
    Environment with_lamps(std::shared_ptr<const Texture> lamps) const;
    /// The same, as far as a lens with this angular radius of blur spreads them: in focus, not at
    /// all.
    Environment with_bokeh(std::shared_ptr<const Texture> lamps, double blur) const;
    /// As a mirror shows it.
    Environment mirrored() const;

    /// In the coordinates of a camera with this rotation, which is what `view` needs.
    Environment seen_by(const Eigen::Matrix3d& rotation) const;
    /// Takes a direction to the one in which `other`, the same picture at another time, shows
    /// the same thing.
    Eigen::Matrix3d turn_to(const Environment& other) const;

    /// Over the half that lies ahead.
    Rgb mean() const;
    /// Along a unit vector, unfiltered.
    Rgb radiance(const Vec3f& direction) const;
    /// Filtered for samples that lie `texels_apart` of its own texels apart.
    Rgb radiance(const Vec3f& direction, float texels_apart) const;

    /// The directions of a tile's width of pixels: of the first, the middle and the one past the
    /// last.
    using Run = std::array<Vec3f, 3>;
    /// Adds their radiance to `sums`, from (left, y) on, and far faster than one by one. Returns
    /// false, and adds nothing, unless they run smoothly over the inside of the picture.
    bool add_run(const Run& run, float texels_apart, Image& sums, int left, int y) const {
        return add_run_at_level(run, level_for(texels_apart), 1, sums, left, y);
    }

    /// Straight ahead through `raster`, in focus, each pixel the mean over its square.
    /// `for_blurring` makes it softer, so that a small lamp keeps its light wherever it falls.
    Image view(const Raster& raster, bool for_blurring = false) const;

    /// The angle that one of its texels spans, straight ahead.
    double texel_angle() const { return texel_angle_; }
    bool hdr() const { return texture_->hdr(); }
    bool wide_gamut() const { return texture_->wide_gamut(); }
    /// A plate's. A panorama's says nothing of the frames made from it.
    Metadata metadata() const { return plate_ ? texture_->metadata() : Metadata(); }

    bool operator==(const Environment&) const = default;

private:
    static Vec2f on_panorama(const Vec3f& direction);
    static float level_for(float texels_apart);

    Image resized(const Raster& raster, bool for_blurring) const;
    std::optional<Vec2f> inner_place_of(const Vec3f& direction, float level) const;
    bool add_run_at_level(const Run& run, float level, float weight, Image& sums, int left,
                          int y) const;
    Vec2f on_plate(const Vec2f& slope) const;
    Rgb continued(const Vec3f& direction, float level) const;
    Rgb beyond_plate(const Vec3f& direction, float level) const;
    Rgb lamps_at(const Vec2f& place, float level) const;
    Rgb look_up(const Vec3f& direction, float level, bool as_squares) const;
    Rgb sample(const Vec2f& place, float level) const;
    void set_aim(const Eigen::Matrix3d& aim);

    std::shared_ptr<const Texture> texture_;
    std::vector<Environment> surround_;  ///< None or one. Unlike a pointer, it compares by value.
    std::shared_ptr<const Surround> inferred_;
    std::shared_ptr<const Texture> lamps_;
    float lamps_weight_ = 0;
    float lamps_level_ = 0;  ///< The picture's mip level that has their size.
    bool plate_;
    Vec2f plate_half_extent_;
    Folding folding_{Vec2f::Ones()};
    std::array<RgbValue, 2> band_means_{Rgb::Zero(),
                                        Rgb::Zero()};  ///< Of a plate's top and bottom.
    float faded_sine_;  ///< Beyond this, up or down, there are only those means.
    double texel_angle_;
    bool finer_than_frame_;
    Eigen::Matrix3d exact_aim_;  ///< It takes a direction to the picture's own coordinates.
    Eigen::Matrix3f aim_;
    float gain_;
};

}  // namespace rainshot
