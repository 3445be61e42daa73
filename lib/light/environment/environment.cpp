#include "light/environment/environment.h"

#include <Eigen/Geometry>
#include <algorithm>
#include <array>

#include <cmath>

#include "base/core/noise.h"
#include "light/environment/surround.h"
#include "light/optics/pose.h"

namespace rainshot {
namespace {

constexpr auto pi_f = static_cast<float>(pi);
constexpr float band = Folding::band;
/// The excess at which the mirrored band has faded to its mean.
constexpr float fade_length = 1.5F;

}  // namespace

Vec2f Environment::on_panorama(const Vec3f& direction) {
    return {0.5F + std::atan2(direction.x(), direction.z()) / (2 * pi_f),
            std::acos(std::clamp(direction.y() / direction.norm(), -1.0F, 1.0F)) / pi_f};
}

/// The mip level is no finer than the samples, or they would miss a small lamp. It fades to the
/// next just before they outgrow it, so that nothing pops.
float Environment::level_for(float texels_apart) {
    if (texels_apart <= 0.7F) return 0;
    int level = 0;
    const float fraction = std::frexp(texels_apart, &level);
    return static_cast<float>(level + smoothstep(0.7, 1, fraction));
}

Environment::Environment(std::shared_ptr<const Texture> texture, const BackgroundSettings& settings,
                         FrameTime time, const Framing& framing)
    : texture_(std::move(texture)),
      gain_(static_cast<float>(std::exp2(settings.exposure.at(time)))) {
    const Vec2 size(texture_->width(), texture_->height());
    plate_ = settings.projection == Projection::automatic
                 ? !texture_->panorama()
                 : settings.projection == Projection::plate;
    const double plate_texel =
        settings.field_of_view ? 2 * std::tan(*settings.field_of_view / 2) / size.x()
                               : (2 * framing.raster.half_extent()).cwiseQuotient(size).maxCoeff();
    // A panorama must not differ with the camera, or each zoom would prefilter it again.
    plate_half_extent_ = plate_ ? Vec2f((size * plate_texel / 2).cast<float>()) : Vec2f::Ones();
    folding_ = Folding(plate_half_extent_);
    faded_sine_ = folding_.sine_at(fade_length);
    texel_angle_ = plate_ ? plate_texel : 2 * pi / size.x();
    finer_than_frame_ = plate_ && texel_angle_ < 1.001 * framing.raster.step;

    const Eigen::Matrix3d& camera =
        settings.field_of_view ? framing.first_rotation : framing.rotation;
    const Eigen::Matrix3d turn = rotation_by(settings.pan.at(time), settings.tilt.at(time));
    set_aim(plate_ ? Eigen::Matrix3d(turn * camera.inverse())
                   : Eigen::Matrix3d(turn * framing.to_world));
    for (int side = 0; side < 2; ++side) {
        const auto level = static_cast<float>(std::log2(1 + size.y() * band / 2));

        for (const float x : {0.125F, 0.375F, 0.625F, 0.875F}) {
            band_means_[side] +=
                texture_->trilinear({x, side == 0 ? band / 2 : 1 - band / 2}, level) / 4;
        }
    }
}

Environment Environment::brightened(double gain) const {
    Environment environment = *this;
    environment.gain_ *= static_cast<float>(gain);
    for (Environment& surround : environment.surround_) surround = surround.brightened(gain);
    return environment;
}

Environment Environment::surrounded_by(Environment panorama) const {
    Environment environment = *this;
    environment.surround_ = {std::move(panorama)};
    return environment;
}

Environment Environment::surrounded_by(std::shared_ptr<const Surround> inferred) const {
    Environment environment = *this;
    if (plate_ && surround_.empty()) environment.inferred_ = std::move(inferred);
    return environment;
}

Environment Environment::with_lamps(std::shared_ptr<const Texture> lamps) const {
    Environment environment = *this;
    if (!lamps) return environment;
    environment.lamps_level_ = std::log2(static_cast<float>(texture_->width()) / lamps->width());
    environment.lamps_weight_ = 1;
    environment.lamps_ = std::move(lamps);
    return environment;
}

Environment Environment::with_bokeh(std::shared_ptr<const Texture> lamps, double blur) const {
    Environment environment = with_lamps(std::move(lamps));
    // The light grows with the disc's area at first, so a lamp swells no faster than its blur.
    const double texels = blur / (texel_angle_ * std::exp2(environment.lamps_level_));
    environment.lamps_weight_ *= static_cast<float>(smoothstep(0.5, 9, texels));
    return environment.lamps_weight_ > 0 ? environment : *this;
}

Environment Environment::mirrored() const {
    Environment environment = *this;
    environment.set_aim(exact_aim_ * Eigen::Vector3d(-1, 1, 1).asDiagonal());

    return environment;
}

Environment Environment::seen_by(const Eigen::Matrix3d& rotation) const {
    Environment environment = *this;
    environment.set_aim(exact_aim_ * rotation);
    for (Environment& surround : environment.surround_) surround = surround.seen_by(rotation);
    return environment;
}

Eigen::Matrix3d Environment::turn_to(const Environment& other) const {
    const double zoom = plate_ ? other.texel_angle_ / texel_angle_ : 1;
    if (zoom == 1 && exact_aim_ == other.exact_aim_) return Eigen::Matrix3d::Identity();
    return other.exact_aim_.inverse() * Eigen::Vector3d(zoom, zoom, 1).asDiagonal() * exact_aim_;
}

void Environment::set_aim(const Eigen::Matrix3d& aim) {
    // Rounding must not hide that a plate faces its camera, since it then comes through unchanged.
    exact_aim_ = aim.isIdentity(1e-12) ? Eigen::Matrix3d::Identity() : aim;
    aim_ = exact_aim_.cast<float>();
}

Rgb Environment::mean() const {
    constexpr int count = 512;
    const auto texels_apart = static_cast<float>(std::sqrt(2 * pi / count) / texel_angle_);
    Rgb sum = Rgb::Zero();
    for (int i = 0; i < count; ++i) {
        const float z = (i + 0.5F) / count;
        const float turn = 2.3999632F * i;  // The golden angle.
        const float side = std::sqrt(1 - z * z);
        sum += radiance({side * std::cos(turn), side * std::sin(turn), z}, texels_apart);
    }
    return sum / count;
}

Rgb Environment::radiance(const Vec3f& direction) const {
    // A plate's pixels are already means over squares, so one of the frame's size passes unchanged.
    return look_up(direction, 0, finer_than_frame_);
}

Rgb Environment::radiance(const Vec3f& direction, float texels_apart) const {
    return look_up(direction, level_for(texels_apart), false);
}

Rgb Environment::look_up(const Vec3f& direction, float level, bool as_squares) const {
    const Vec3f d = aim_ * direction;
    if (!plate_) return gain_ * sample(on_panorama(d), level);
    const float beyond =
        (d.head<2>().array().abs() - plate_half_extent_.array() * d.z()).maxCoeff();
    if (beyond >= 0) {
        if (surround_.empty()) return gain_ * beyond_plate(d, level);
        // The two never match exactly, so the plate fades into its panorama.
        const auto weight = static_cast<float>(smoothstep(0, 4.0_deg, beyond));
        const auto texels_apart =
            static_cast<float>(std::exp2(level) * texel_angle_ / surround_[0].texel_angle_);
        const Rgb outer = surround_[0].radiance(direction, texels_apart);
        return weight == 1 ? outer
                           : Rgb(outer * weight + gain_ * continued(d, level) * (1 - weight));
    }
    const Vec2f place = on_plate(d.head<2>() / d.z());
    return gain_ *
           (as_squares ? Rgb(texture_->nearest(place) + lamps_at(place, 0)) : sample(place, level));
}

Rgb Environment::sample(const Vec2f& place, float level) const {
    return texture_->trilinear(place, level, !plate_) + lamps_at(place, level);
}

Rgb Environment::lamps_at(const Vec2f& place, float level) const {
    if (!lamps_) return Rgb::Zero();
    return lamps_weight_ * lamps_->trilinear(place, std::max(level - lamps_level_, 0.0F), !plate_);
}

Rgb Environment::beyond_plate(const Vec3f& direction, float level) const {
    if (!inferred_) return continued(direction, level);
    const float share = Surround::share(direction, plate_half_extent_);
    if (share == 0) return continued(direction, level);
    const Rgb outer = inferred_->radiance(direction, plate_half_extent_,
                                          std::exp2(level) * static_cast<float>(texel_angle_));
    return share == 1 ? outer : Rgb(outer * share + continued(direction, level) * (1 - share));
}

Vec2f Environment::on_plate(const Vec2f& slope) const {
    return {0.5F + slope.x() / (2 * plate_half_extent_.x()),
            0.5F - slope.y() / (2 * plate_half_extent_.y())};
}

// The mirrored band is ever more blurred, until it is its own mean: it would otherwise be streaks.
Rgb Environment::continued(const Vec3f& direction, float level) const {
    const Rgb& mean = band_means_[direction.y() > 0 ? 0 : 1];
    if (std::abs(direction.y()) > faded_sine_) return mean;
    const auto [slope, excess] = folding_(direction);
    if (excess == 0) return sample(on_plate(slope), level);

    const auto faded = static_cast<float>(smoothstep(0, fade_length, excess));
    const float blur = std::min(0.4F * excess, band / 2) * texture_->height();
    return sample(on_plate(slope), std::max(level, std::log2(1 + blur))) * (1 - faded) +
           mean * faded;
}

}  // namespace rainshot
