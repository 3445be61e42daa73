#include "light/environment/environment.h"

#include <tbb/parallel_for.h>

#include <Eigen/Geometry>
#include <algorithm>
#include <array>

#include <cmath>

#include "base/core/noise.h"
#include "base/image/resample.h"
#include "base/params/schema.h"
#include "light/environment/pixels.h"
#include "light/environment/surround.h"
#include "light/optics/pose.h"

namespace rainshot {
namespace {

constexpr auto pi_f = static_cast<float>(pi);
constexpr float band = Folding::band;
/// The excess at which the mirrored band has faded to its mean.
constexpr float fade_length = 1.5F;

Vec2f on_panorama(const Vec3f& d) {
    return {0.5F + std::atan2(d.x(), d.z()) / (2 * pi_f),
            std::acos(std::clamp(d.y() / d.norm(), -1.0F, 1.0F)) / pi_f};
}

/// The mip level is no finer than the samples, or they would miss a small lamp. It fades to the
/// next just before they outgrow it, so that nothing pops.
float level_for(float texels_apart) {
    if (texels_apart <= 0.7F) return 0;
    int level = 0;
    const float fraction = std::frexp(texels_apart, &level);
    return static_cast<float>(level + smoothstep(0.7, 1, fraction));
}

}  // namespace

void describe(Schema& schema, BackgroundSettings& background) {
    static constexpr std::array<Schema::Name, 3> projections = {"auto", "equirect", "plate"};
    schema.choice("projection", background.projection, projections,
                  "A `plate` fills the frame. `auto` takes a 2:1 HDR still, or a picture that says "
                  "it is a panorama, as `equirect`, and any other as a plate.");
    schema.number("exposure_stops", background.exposure, {-20, 20}, "Brightens the world outside.");
    schema.number("pan_deg", background.pan, {-3600, 3600, unit::deg},
                  "Turns the view outside to the right.");
    schema.number("tilt_deg", background.tilt, {-90, 90, unit::deg}, "Turns it upwards.");
    schema.flag(
        "level", background.level,
        "Keeps a panorama's or a scene's horizon level under `pane.tilt_deg`. Otherwise its "
        "centre lies along the pane's normal.");
    schema.number("field_of_view_deg", background.field_of_view, {1, 170, unit::deg},
                  "A plate's own, from side to side. It then stays where the camera first pointed, "
                  "so that zooms and turns move over it. Omitted: it fills the frame.");
    schema.number(
        "highlight_stops", background.highlight_stops, {0, 12},
        "Brightens the small clipped lights of a picture that is not HDR by this much, "
        "even in focus; 0 is off. Omitted: lamps are recovered for drops and bokeh alone.");
    schema.path("surround", background.surround,
                "An equirect panorama round a plate, for what the drops see beyond its edges.");
    schema.flag("infer_surround", background.infer_surround,
                "Without a `surround`, drops see a sky, a ground and lamps that suit the plate. "
                "`false` only mirrors it.");
}

void describe(Schema& schema, RoomSettings& room) {
    schema.numbers("color", room.colour, {0, 1e4},
                   "Its linear radiance, which the pane and the rims of drops reflect.");
    schema.path(
        "image", room.image,
        "An equirect panorama, added to `color`. Its centre is what lies behind the camera.");
    schema.number("exposure_stops", room.exposure, {-20, 20}, "Brightens the panorama.");
    schema.number("pan_deg", room.pan, {-3600, 3600, unit::deg}, "Turns it.");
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

Image Environment::view(const Raster& raster, bool for_blurring) const {
    const auto texels_apart = static_cast<float>(raster.step / texel_angle_);
    // A plate seen squarely only needs resizing. Just past its edges it is a plain mirror image,
    // unless it has a surround.
    const bool resized =
        plate_ && aim_ == Eigen::Matrix3f::Identity() &&
        (raster.half_extent().cast<float>().array() < 2 * plate_half_extent_.array()).all();
    Image image = resized ? reframed(texture_->image(), raster.step / texel_angle_, raster.width,
                                     raster.height)
                          : Image::unfilled(raster.width, raster.height);
    if (resized && lamps_) {
        const Image lamps = reframed(lamps_->image(), texels_apart / std::exp2(lamps_level_),
                                     raster.width, raster.height);
        for (int c = 0; c < 3; ++c) {
            for (int y = 0; y < raster.height; ++y)
                row_of(image[c], y) += lamps_weight_ * row_of(lamps[c], y);
        }
    }
    for (int c = 0; c < 3 && resized && gain_ != 1; ++c) {
        for (int y = 0; y < raster.height; ++y) row_of(image[c], y) *= gain_;
    }
    if (resized && surround_.empty() && !inferred_) return image;

    // Four taps part as the pixels grow larger than the texels.
    const double spread = 0.5 * smoothstep(0.7, 2, texels_apart);
    const int taps = spread > 0 ? 2 : 1;
    std::vector<Vec2> offsets;
    for (int i = 0; i < square(taps); ++i) {
        const int row = i / taps;
        offsets.emplace_back(0.5 + (i % taps - 0.5) * spread, 0.5 + (row - 0.5) * spread);
    }
    const float level = level_for(for_blurring ? texels_apart : texels_apart / 2);
    const float weight = 1.0F / static_cast<float>(offsets.size());
    const auto look_up_each = [&](int left, int y) {
        for (int x = left; x < std::min(left + tile_size, raster.width); ++x) {
            const Vec2f middle = raster.slope_at(x + 0.5, y + 0.5).cast<float>();
            if (resized && (middle.array().abs() < plate_half_extent_.array()).all()) continue;
            Rgb sum = Rgb::Zero();
            for (const Vec2& offset : offsets) {
                const Vec2f slope = raster.slope_at(x + offset.x(), y + offset.y()).cast<float>();
                sum += look_up(Vec3f(slope.x(), slope.y(), 1).normalized(), level, false);
            }
            set_colour(image, x, y, sum * weight);
        }
    };
    tbb::parallel_for(0, raster.height, [&](int y) {
        for (int left = 0; left < raster.width; left += tile_size) {
            for (int c = 0; c < 3 && !resized; ++c)
                std::fill_n(image[c].row(y) + left, tile_size, 0.0F);
            const auto add = [&](const Vec2& offset) {
                return add_run(raster, offset, level, weight, image, left, y);
            };
            if (resized || !std::ranges::all_of(offsets, add)) look_up_each(left, y);
        }
    });
    return image;
}

/// None within a texel of an edge, where lookups wrap round or leave the picture.
std::optional<Vec2f> Environment::inner_place_of(const Vec2& slope, float level) const {
    const Vec3f d = aim_ * Vec3f(static_cast<float>(slope.x()), static_cast<float>(slope.y()), 1);
    if (plate_ && d.z() <= 0) return std::nullopt;
    const Vec2f place = plate_ ? on_plate(d.head<2>() / d.z()) : on_panorama(d);
    const Eigen::Array2f margin = static_cast<float>(2 << static_cast<int>(level)) /
                                  Eigen::Array2f(texture_->width(), texture_->height());
    return (place.array() > margin && place.array() < 1 - margin).all() ? std::optional(place)
                                                                        : std::nullopt;
}

/// Looks up a tile's width of pixels at once. Returns false, and adds nothing, unless their places
/// lie on a straight line to a twentieth of a texel.
bool Environment::add_run(const Raster& raster, const Vec2& offset, float level, float weight,
                          Image& sums, int left, int y) const {
    const auto place_at = [&](int x) {
        return inner_place_of(raster.slope_at(left + x + offset.x(), y + offset.y()), level);
    };
    const auto from = place_at(0);
    const auto middle = place_at(tile_size / 2);
    const auto to = place_at(tile_size);
    if (!from || !middle || !to ||
        ((*from + *to) / 2 - *middle).norm() * static_cast<float>(texture_->width()) > 0.05F)
        return false;
    texture_->add_run(*from, *to, level, gain_ * weight, sums, left, y);
    if (lamps_) {
        lamps_->add_run(*from, *to, std::max(level - lamps_level_, 0.0F),
                        gain_ * weight * lamps_weight_, sums, left, y);
    }
    return true;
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
