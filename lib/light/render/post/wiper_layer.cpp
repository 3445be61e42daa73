#include "light/render/post/wiper_layer.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "base/image/pixels.h"
#include "water/simulation/wiped_glass.h"

namespace rainshot {
namespace {

using PolarMap = WiperLayer::PolarMap;
constexpr int polar_cell = PolarMap::cell;
/// The pixels of a cell, row by row.
using Cell = Eigen::Array<float, polar_cell, polar_cell, Eigen::RowMajor>;

/// How far the middle of a blade stands off the glass.
constexpr double blade_height = 10.0_mm;

Eigen::Map<Cell, 0, Eigen::OuterStride<>> cell_of(Plane& plane, int column, int row) {
    return Eigen::Map<Cell, 0, Eigen::OuterStride<>>(
        plane.row(row * polar_cell) + column * polar_cell, Eigen::OuterStride<>(plane.stride()));
}

/// Values at the corners of a cell.
struct Corners {
    Eigen::Array22f values;

    Corners(const Plane& plane, int column, int row)
        : values{{plane.at(column, row), plane.at(column + 1, row)},
                 {plane.at(column, row + 1), plane.at(column + 1, row + 1)}} {}

    /// The change from one pixel to the next, where that is greatest.
    float gradient() const {
        return std::hypot(values(0, 1) - values(0, 0), values(1, 0) - values(0, 0)) / polar_cell;
    }
    Cell interpolated() const {
        static const Eigen::Matrix<float, polar_cell, 2> weights = [] {
            Eigen::Matrix<float, polar_cell, 2> pair;
            pair.col(1).setLinSpaced(0.5F / polar_cell, 1 - 0.5F / polar_cell);
            pair.col(0) = 1 - pair.col(1).array();
            return pair;
        }();
        return (weights * values.matrix()).lazyProduct(weights.transpose());
    }
};

/// A straight piece of a wiper, along its radius.
struct Bar {
    double from, to;
    double half_width;
    double aside;
};

std::array<Bar, 4> bars_of(const Wiper& wiper) {
    const double middle = (wiper.heel() + wiper.tip()) / 2;
    const double quarter = (wiper.tip() - wiper.heel()) / 4;
    // The rubber with its spine, the yoke over that, the clip, and the arm beside them.
    return {{{wiper.heel(), wiper.tip(), 5.0_mm, 0},
             {middle - quarter, middle + quarter, 1.5_mm, -6.5_mm},
             {middle - 25.0_mm, middle + 25.0_mm, 5.0_mm, -13.0_mm},
             {0, middle, 4.5_mm, -21.0_mm}}};
}

/// The integral of a step that rises evenly from -blur to blur.
Cell integrated_step(const Cell& x, float blur) {
    return (x + blur).max(0).min(2 * blur).square() / (4 * blur) + (x - blur).max(0);
}

/// Each bar is a box, blurred by the arc that it sweeps and by `blur` pixels.
Cell coverage_in(const Wiper& wiper, const Wiper::Arc& arc, const Corners& radii,
                 const Corners& angles, float blur) {
    const Cell radius = radii.interpolated();
    const float along_blur = blur * radii.gradient() + 1e-6F;
    const float across_blur = blur * angles.gradient() * radii.values.mean() + 1e-6F;
    const Cell travel = (radius * static_cast<float>(arc.high - arc.low)).max(across_blur / 4);
    const Cell ahead =
        radius * (angles.interpolated() - static_cast<float>(arc.low + arc.high) / 2);
    Cell coverage = Cell::Zero();
    for (const auto& [from, to, half_width, aside] : bars_of(wiper)) {
        const auto passed = [&](double edge) -> Cell {
            const Cell x = ahead - static_cast<float>(edge);
            return integrated_step(x + travel / 2, across_blur) -
                   integrated_step(x - travel / 2, across_blur);
        };
        const Cell within =
            ((radius - static_cast<float>(from)).min(static_cast<float>(to) - radius) /
                 (2 * along_blur) +
             0.5F)
                .max(0)
                .min(1);
        coverage += within * (passed(aside - half_width) - passed(aside + half_width)) / travel;
    }
    // Rounding leaves a little where there is nothing.
    return (coverage < 1e-3F).select(0, coverage.min(1));
}

/// The film lies in fine arcs, which scatter light across themselves: towards the pivot and away.
Rgb smeared(const Image& view, const Raster& raster, const Vec2& slope,
            const Eigen::Vector3d& pivot) {
    constexpr double reach = 0.09;
    constexpr int steps = 12;
    const Vec2 step = (pivot.head<2>() - slope * pivot.z()).normalized() * (reach / steps);
    Rgb sum = Rgb::Zero();
    float weights = 0;
    for (int i = -steps; i <= steps; ++i) {
        const Vec2 pixel = raster.pixel_of(slope + i * step);
        const auto weight = static_cast<float>(square(steps + 1 - std::abs(i)));
        sum +=
            weight * colour_at(view, std::clamp(static_cast<int>(pixel.x()), 0, raster.width - 1),
                               std::clamp(static_cast<int>(pixel.y()), 0, raster.height - 1));
        weights += weight;
    }
    return sum / weights;
}

/// The share of the light that the film scatters, at the corners of the cells.
Plane film_on(const Wiper& wiper, const PolarMap& map, const Overlays& overlays) {
    constexpr double drying_time = 0.55;
    const WipeAges ages(wiper, overlays.time, 2 * drying_time);
    Plane film(map.radius.width(), map.radius.height());
    tbb::parallel_for(0, film.height(), [&](int y) {
        for (int x = 0; x < film.width(); ++x) {
            const double radius = map.radius.at(x, y);
            const double angle = map.angle.at(x, y);
            if (radius < wiper.heel() || radius > wiper.tip() || angle < 0 || angle > wiper.sweep())
                continue;
            // Nicks in the rubber leave more in some arcs, and those last longer.
            const double thickness = 0.5 + 0.18 * noise(1, radius / 31.0_mm, angle) +
                                     0.12 * noise(2, radius / 5.0_mm, 2 * angle);
            const double age = ages.at(angle);
            if (thickness > 0) {
                film.at(x, y) =
                    static_cast<float>(0.6 * thickness * overlays.wetness *
                                       (1 - smoothstep(0, 2 * drying_time * thickness, age)));
            }
        }
    });
    return film;
}

}  // namespace

PolarMap PolarMap::Inputs::make() const {
    const Raster& raster = projection.raster;
    const int columns = (raster.width + polar_cell - 1) / polar_cell + 1;
    const int rows = (raster.height + polar_cell - 1) / polar_cell + 1;
    const Vec2 hub = wiper.point_at(0, 0);
    PolarMap map{Plane(columns, rows), Plane(columns, rows),
                 projection.pose.rotation.inverse() *
                     (Eigen::Vector3d(hub.x(), hub.y(), 0) - projection.pose.position)};
    PaneProjection raised = projection;
    raised.pose.position.z() -= blade_height;
    tbb::parallel_for(0, rows, [&](int y) {
        for (int x = 0; x < columns; ++x) {
            const auto [distance, turn] =
                wiper.polar_of(raised.under_pixel(x * polar_cell, y * polar_cell));
            map.radius.at(x, y) = static_cast<float>(distance);
            map.angle.at(x, y) = static_cast<float>(turn);
        }
    });
    return map;
}

void WiperLayer::draw(const FrameInputs& inputs, Image& picture, std::span<Plane> covered) {
    const Overlays& overlays = inputs.overlays;
    const PaneView& view = inputs.view;
    const Raster& raster = view.camera.raster;
    const Raster coarse = raster.coarser(std::max(1.0, 0.0075 / raster.step), 0);
    const Environment environment = inputs.light.through_water().seen_by(view.camera.pose.rotation);
    const Image& outside = *view_.get({environment, coarse, true});
    const Rgb rubber = 0.045F * environment.mean() + 0.05F * inputs.light.room;
    const auto slope_at = [&](int column, int row) {
        return raster.slope_at(column * polar_cell, row * polar_cell);
    };
    for (Plane& plane : covered) plane = Plane(raster.width, raster.height);
    maps_.resize(overlays.wipers.size());
    std::vector<Shared<PolarMap>> maps;
    maps.reserve(maps_.size());
    for (size_t i = 0; i < maps_.size(); ++i)
        maps.push_back(maps_[i].get({overlays.wipers[i], view.projection()}));
    const int columns = maps[0]->radius.width() - 1;
    const int rows = maps[0]->radius.height() - 1;

    for (size_t i = 0; i < maps.size() && overlays.wetness > 0; ++i) {
        const Plane film = film_on(overlays.wipers[i], *maps[i], overlays);
        Image scattered(columns + 1, rows + 1);
        tbb::parallel_for(0, rows + 1, [&](int row) {
            for (int column = 0; column <= columns; ++column) {
                if (const float share = film.at(column, row); share > 0) {
                    set_colour(scattered, column, row,
                               share * inputs.light.tint *
                                   smeared(outside, coarse, slope_at(column, row), maps[i]->pivot));
                }
            }
        });
        tbb::parallel_for(0, rows, [&](int row) {
            for (int column = 0; column < columns; ++column) {
                const Corners shares(film, column, row);
                if (shares.values.isZero(0)) continue;
                const Cell left = 1 - shares.interpolated();
                for (int c = 0; c < 3; ++c) {
                    auto pixels = cell_of(picture[c], column, row);
                    pixels = pixels * left + Corners(scattered[c], column, row).interpolated();
                }
            }
        });
    }

    for (size_t i = 0; i < maps.size(); ++i) {
        const Wiper& wiper = overlays.wipers[i];
        const Wiper::Arc arc = wiper.arc_between(overlays.time - overlays.shutter_time / 2,
                                                 overlays.time + overlays.shutter_time / 2);
        const double nearer = 1 / (1 + blade_height / view.apparent_height());
        tbb::parallel_for(0, rows, [&](int row) {
            for (int column = 0; column < columns; ++column) {
                const Corners radii(maps[i]->radius, column, row);
                const Corners angles(maps[i]->angle, column, row);
                // The angle jumps opposite the sweep.
                if (angles.values.maxCoeff() - angles.values.minCoeff() > pi) continue;
                const double defocus =
                    view.cone(slope_at(column, row)) * nearer - view.camera.background_blur();
                const auto blur = static_cast<float>(std::hypot(0.85 * defocus / raster.step, 0.7));
                const double reach =
                    26.0_mm + (blur + polar_cell) *
                                  (radii.gradient() + angles.gradient() * radii.values(0, 0));
                const Wiper::Polar place{radii.values.mean(), angles.values.mean()};
                if (!wiper.touches(place, reach + (place.radius < wiper.heel() ? wiper.heel() : 0),
                                   arc))
                    continue;
                const Cell coverage = coverage_in(wiper, arc, radii, angles, blur);
                for (int c = 0; c < 3; ++c) {
                    auto pixels = cell_of(picture[c], column, row);
                    pixels += coverage * (rubber[c] - pixels);
                }
                for (Plane& plane : covered) {
                    auto pixels = cell_of(plane, column, row);
                    pixels += coverage * (1 - pixels);
                }
            }
        });
    }
}

}  // namespace rainshot
