#include "light/render/post/streaks.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "base/image/pixels.h"
#include "base/image/resample.h"
#include "light/render/post/streak.h"

namespace rainshot {
namespace {

std::optional<Streak> streak_of(const FallingDrop& drop, const Camera& camera, double box_depth,
                                const Overlays& overlays) {
    // Fainter ones cannot be seen even in numbers. That is how a blurred view loses them.
    constexpr double faintest = 1.5e-3;
    const Raster& raster = camera.raster;
    const Eigen::Vector3d place =
        drop.position.cast<double>() + Eigen::Vector3d(0, 0, box_depth / 2);
    const Eigen::Vector3d half_path = drop.velocity.cast<double>() * (overlays.shutter_time / 2);
    const Vec2 gap = place.head<2>().cwiseAbs() - half_path.head<2>().cwiseAbs() -
                     raster.half_extent() * (1.1 * place.z());
    if (gap.maxCoeff() > 0 || place.z() < 2 * std::abs(half_path.z()) + 0.05) return std::nullopt;
    if (camera.pose.position.z() + camera.pose.rotation.row(2).dot(place) < 0) return std::nullopt;

    const Vec2 from = raster.pixel_of((place - half_path).hnormalized());
    const Vec2 to = raster.pixel_of((place + half_path).hnormalized());
    const double radius = drop.diameter / 2 / place.z() / raster.step;
    const double blur = camera.aperture_radius * (1 / place.z() - 1 / camera.focus) / raster.step;
    // A tent of this half width has the variance of those two discs and a pixel.
    const double half_width = std::sqrt(1 + 1.5 * (square(radius) + square(blur)));
    const double length = std::max((to - from).norm(), half_width);
    const double opacity = pi * square(radius) / (length * half_width) * overlays.streak_strength;
    const double shown = drop.presence * smoothstep(faintest, 2 * faintest, opacity) *
                         (1 - smoothstep(0.85, 1, place.z() / box_depth));
    if (shown == 0) return std::nullopt;
    return Streak{((from + to) / 2).cast<float>(),
                  to == from ? Vec2f::UnitY() : Vec2f((to - from).normalized().cast<float>()),
                  static_cast<float>(length), static_cast<float>(half_width),
                  static_cast<float>(opacity * shown)};
}

}  // namespace

Eigen::Vector3d rain_box(const Raster& raster) {
    // Further drops are so many and so faint that they are only haze.
    constexpr double volume = 75;
    const Vec2 slopes = 2.2 * raster.half_extent();
    const double depth = std::cbrt(volume / slopes.prod());
    return {slopes.x() * depth, slopes.y() * depth, depth};
}

Plane streak_opacity(const PaneView& view, const Overlays& overlays) {
    constexpr int band = 64;
    const Raster& raster = view.camera.raster;
    const double depth = rain_box(raster).z();
    std::vector<std::vector<Streak>> bands((raster.height + band - 1) / band);
    const auto rows_of = [&](const Streak& streak) {
        const auto row = [&](float y) {
            return static_cast<int>(std::clamp<float>(y, 0, raster.height));
        };
        return std::pair(row(streak.middle.y() - streak.reach_down()),
                         row(streak.middle.y() + streak.reach_down() + 1));
    };
    for (const FallingDrop& drop : overlays.falling) {
        const std::optional<Streak> streak = streak_of(drop, view.camera, depth, overlays);
        if (!streak) continue;
        const auto [top, bottom] = rows_of(*streak);
        for (int i = top / band; top < bottom && i * band < bottom; ++i)
            bands[i].push_back(*streak);
    }
    Plane opacity(raster.width, raster.height);
    tbb::parallel_for(0, static_cast<int>(bands.size()), [&](int i) {
        for (const Streak& streak : bands[i]) {
            const auto [top, bottom] = rows_of(streak);
            streak.add_to(opacity, std::max(top, i * band), std::min(bottom, (i + 1) * band));
        }
    });
    return opacity;
}

// A drop gathers from most of the sky, but most strongly from just behind itself. So rain lights up
// round a lamp.
Image Streaks::DropLight::make() const {
    constexpr double factor = 24;
    const Raster coarse = raster.coarser(factor, 2);
    Image light = gaussian_blurred_view(environment, coarse, 3.0_deg);
    const Image wide = gaussian_blurred_view(environment, coarse, 12.0_deg);
    const Rgb mean = environment.mean();
    for (int c = 0; c < 3; ++c) {
        for (int y = 0; y < coarse.height; ++y) {
            row_of(light[c], y) =
                0.15F * row_of(light[c], y) + 0.25F * row_of(wide[c], y) + 0.6F * mean[c];
        }
    }
    return magnified(light, factor, raster.width, raster.height);
}

void Streaks::draw(const FrameInputs& inputs, const Plane& mask, Image& picture) {
    const Camera& camera = inputs.view.camera;
    const Plane opacity = streak_opacity(inputs.view, inputs.overlays);
    const Image& light =
        *light_.get({inputs.light.through_water().seen_by(camera.pose.rotation), camera.raster});
    const auto clear = static_cast<float>(1 - inputs.surface.fog.density().amount);
    tbb::parallel_for(0, picture.height(), [&](int y) {
        const Eigen::ArrayXf share = row_of(opacity, y).min(1) * (1 - row_of(mask, y)) * clear;
        for (int c = 0; c < 3; ++c) {
            row_of(picture[c], y) +=
                share * (inputs.light.tint[c] * row_of(light[c], y) - row_of(picture[c], y));
        }
    });
}

}  // namespace rainshot
