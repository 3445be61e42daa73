// How an Environment is looked up for many pixels at once.
#include <tbb/parallel_for.h>

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "base/image/pixels.h"
#include "base/image/resample.h"
#include "light/environment/environment.h"

namespace rainshot {

Image Environment::resized(const Raster& raster, bool for_blurring) const {
    const double texels_apart = raster.step / texel_angle_;
    // A blur hides that a mip level is a little softer, and it is far less to read.
    const Image& source =
        for_blurring ? texture_->exactly_reduced(texels_apart) : texture_->image();
    Image image = reframed(source, texels_apart * source.width() / texture_->width(), raster.width,
                           raster.height);
    if (!lamps_ && gain_ == 1) return image;
    const Image lamps = lamps_ ? reframed(lamps_->image(), texels_apart / std::exp2(lamps_level_),
                                          raster.width, raster.height)
                               : Image();
    tbb::parallel_for(0, raster.height, [&](int y) {
        for (int c = 0; c < 3; ++c) {
            if (lamps_) row_of(image[c], y) += lamps_weight_ * row_of(lamps[c], y);
            row_of(image[c], y) *= gain_;
        }
    });
    return image;
}

Image Environment::view(const Raster& raster, bool for_blurring) const {
    const auto texels_apart = static_cast<float>(raster.step / texel_angle_);
    // A plate seen squarely only needs resizing. Just past its edges it is a plain mirror image,
    // unless it has a surround.
    const bool square_on =
        plate_ && aim_ == Eigen::Matrix3f::Identity() &&
        (raster.half_extent().cast<float>().array() < 2 * plate_half_extent_.array()).all();
    Image image =
        square_on ? resized(raster, for_blurring) : Image::unfilled(raster.width, raster.height);
    if (square_on && surround_.empty() && !inferred_) return image;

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
            if (square_on && (middle.array().abs() < plate_half_extent_.array()).all()) continue;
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
            for (int c = 0; c < 3 && !square_on; ++c)
                std::fill_n(image[c].row(y) + left, tile_size, 0.0F);
            const auto add = [&](const Vec2& offset) {
                const auto at = [&](int x) -> Vec3f {
                    return raster.slope_at(left + x + offset.x(), y + offset.y())
                        .cast<float>()
                        .homogeneous();
                };
                return add_run_at_level({at(0), at(tile_size / 2), at(tile_size)}, level, weight,
                                        image, left, y);
            };
            if (square_on || !std::ranges::all_of(offsets, add)) look_up_each(left, y);
        }
    });
    return image;
}

/// None within a texel of an edge, where lookups wrap round or leave the picture.
std::optional<Vec2f> Environment::inner_place_of(const Vec3f& direction, float level) const {
    const Vec3f d = aim_ * direction;
    if (plate_ && d.z() <= 0) return std::nullopt;
    const Vec2f place = plate_ ? on_plate(d.head<2>() / d.z()) : on_panorama(d);
    const Eigen::Array2f margin = static_cast<float>(2 << static_cast<int>(level)) /
                                  Eigen::Array2f(texture_->width(), texture_->height());
    return (place.array() > margin && place.array() < 1 - margin).all() ? std::optional(place)
                                                                        : std::nullopt;
}

bool Environment::add_run_at_level(const Run& run, float level, float weight, Image& sums, int left,
                                   int y) const {
    std::array<Vec2f, 3> places;
    for (size_t i = 0; i < places.size(); ++i) {
        const std::optional<Vec2f> place = inner_place_of(run[i], level);
        if (!place) return false;
        places[i] = *place;
    }
    // A parabola then follows them to about a hundredth of a pixel.
    const auto& [from, middle, to] = places;
    if (((from + to) / 2 - middle).norm() > 0.02F * (to - from).norm()) return false;
    texture_->add_run(places, level, gain_ * weight, sums, left, y);
    if (lamps_) {
        lamps_->add_run(places, std::max(level - lamps_level_, 0.0F),
                        gain_ * weight * lamps_weight_, sums, left, y);
    }
    return true;
}

}  // namespace rainshot
