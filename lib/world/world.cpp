#include "world/world.h"

#include <Eigen/Geometry>
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/noise.h"
#include "params/schema.h"

namespace rainshot {
namespace {

constexpr auto pi_f = static_cast<float>(pi);

/// `value` reflected back and forth into -limit..limit.
float folded(float value, float limit) {
    const float phase = (value + limit) / (4 * limit);
    return limit - std::abs((phase - std::floor(phase)) * 4 * limit - 2 * limit);
}

}  // namespace

void describe(Schema& schema, BackgroundSettings& background) {
    static constexpr std::array<Schema::Name, 3> projections = {"auto", "equirect", "plate"};
    schema.choice("projection", background.projection, projections,
                  "A `plate` fills the frame. `auto` takes a 2:1 HDR picture as `equirect`, and "
                  "any other as a plate.");
    schema.number("exposure_stops", background.exposure, {-20, 20}, "Brightens the world outside.");
    schema.number("pan_deg", background.pan, {-3600, 3600, unit::deg},
                  "Turns the view outside to the right.");
    schema.number("tilt_deg", background.tilt, {-90, 90, unit::deg}, "Turns it upwards.");
}

World::World(std::shared_ptr<const Texture> texture, const BackgroundSettings& settings,
             double frame, const Raster& frame_raster)
    : texture_(std::move(texture)),
      gain_(static_cast<float>(std::exp2(settings.exposure.at(frame)))) {
    const Vec2 size(texture_->width(), texture_->height());
    const bool panoramic = texture_->hdr() && std::abs(size.x() - 2 * size.y()) <= 1;
    plate_ = settings.projection == Projection::automatic
                 ? !panoramic
                 : settings.projection == Projection::plate;
    const double plate_texel = (2 * frame_raster.half_extent()).cwiseQuotient(size).maxCoeff();
    plate_half_extent_ = (size * plate_texel / 2).cast<float>();
    texel_angle_ = plate_ ? plate_texel : 2 * pi / size.x();
    finer_than_frame_ = texel_angle_ < 1.001 * frame_raster.step;

    const auto pan = static_cast<float>(settings.pan.at(frame));
    const auto tilt = static_cast<float>(settings.tilt.at(frame));
    aim_ = Eigen::AngleAxisf(pan, Vec3f::UnitY()) * Eigen::AngleAxisf(-tilt, Vec3f::UnitX());
    hash_ = hash_of(texture_->identity(), plate_, texel_angle_, pan, tilt, gain_);
}

Rgb World::radiance(const Vec3f& direction) const {
    // A plate's pixels are already means over squares, so one of the frame's size passes unchanged.
    return look_up(direction, 0, finer_than_frame_);
}

Rgb World::radiance(const Vec3f& direction, float texels_apart) const {
    // No finer than the samples, or they would miss a small lamp.
    const auto whole_texels = static_cast<unsigned>(texels_apart * 0.999F);
    return look_up(direction, static_cast<int>(std::bit_width(whole_texels)), false);
}

Rgb World::look_up(const Vec3f& direction, int level, bool as_squares) const {
    const Vec3f d = aim_ * direction;
    if (!plate_) {
        const Vec2f place(0.5F + std::atan2(d.x(), d.z()) / (2 * pi_f),
                          std::acos(std::clamp(d.y(), -1.0F, 1.0F)) / pi_f);
        return gain_ * texture_->sample(place, level, true);
    }
    if ((d.head<2>().array().abs() >= plate_half_extent_.array() * d.z()).any()) {
        return gain_ * beyond_plate(d, level);
    }
    const Vec2f place = on_plate(d.head<2>() / d.z());
    return gain_ * (as_squares ? texture_->nearest(place) : texture_->sample(place, level, false));
}

Vec2f World::on_plate(const Vec2f& slope) const {
    return {0.5F + slope.x() / (2 * plate_half_extent_.x()),
            0.5F - slope.y() / (2 * plate_half_extent_.y())};
}

// Sideways the picture repeats in mirror image, which carries on its horizon and its detail.
// Above and below, a mirror would hang the skyline in the sky: there only the outer band is
// mirrored, ever more blurred, until it is the mean of that band.
Rgb World::beyond_plate(const Vec3f& direction, int level) const {
    const Vec2f half = plate_half_extent_;
    const float across =
        std::tan(folded(std::atan2(direction.x(), direction.z()), std::atan(half.x())));
    const float level_length = std::max(Vec2f(direction.x(), direction.z()).norm(), 1e-6F);
    const float up = direction.y() / level_length * std::sqrt(1 + square(across));
    if (std::abs(up) <= half.y()) return texture_->sample(on_plate({across, up}), level, false);

    constexpr float band = 0.25F;
    const float excess = (std::atan(std::abs(up)) - std::atan(half.y())) / std::atan(half.y());
    const float row = std::copysign(half.y() * (1 - band * excess / (band + excess)), up);
    const float blur = std::min(0.4F * excess, band / 2) * texture_->height();
    const float blur_level = std::max<float>(level, std::log2(1 + blur));
    const auto at = [&](float x) { return texture_->blurred(on_plate({x, row}), blur_level); };

    Rgb mean = Rgb::Zero();
    for (const float x : {-0.75F, -0.25F, 0.25F, 0.75F}) mean += at(x * half.x()) / 4;
    const auto faded = static_cast<float>(smoothstep(0, 1.5, excess));
    return at(across) * (1 - faded) + mean * faded;
}

}  // namespace rainshot
