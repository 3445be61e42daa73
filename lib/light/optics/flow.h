#pragma once

#include "light/optics/pane_projection.h"

namespace rainshot {

/// How the picture of things that are infinitely far away moves while the shutter is open.
struct Flow {
    /// Homographies from a pixel's slope to the slope that, in the middle of the exposure, shows
    /// what the pixel shows at its start and at its end.
    Eigen::Matrix3d opening = Eigen::Matrix3d::Identity();
    Eigen::Matrix3d closing = Eigen::Matrix3d::Identity();

    bool still() const { return opening.isIdentity(1e-9) && closing.isIdentity(1e-9); }
    static Vec2 apply(const Eigen::Matrix3d& homography, const Vec2& slope) {
        const Eigen::Vector3d moved = homography * Eigen::Vector3d(slope.x(), slope.y(), 1);
        return moved.head<2>() / std::max(moved.z(), 0.1);
    }
    /// The longest streak in a raster, in slope.
    double longest(const Raster& raster) const {
        double most = 0;
        for (const double x : {-1.0, 1.0}) {
            for (const double y : {-1.0, 1.0}) {
                const Vec2 corner = raster.half_extent().cwiseProduct(Vec2(x, y));
                most = std::max(most, (apply(closing, corner) - apply(opening, corner)).norm());
            }
        }
        return most;
    }

    bool operator==(const Flow&) const = default;
};

/// What moves besides the water: the camera, and the environments on both sides of the pane.
struct CameraMotion {
    struct Instant {
        PaneProjection projection;
        /// Each takes a direction to the one that shows the same thing in the middle of the
        /// exposure.
        Eigen::Matrix3d outside = Eigen::Matrix3d::Identity();
        Eigen::Matrix3d room = Eigen::Matrix3d::Identity();

        bool operator==(const Instant&) const = default;
    };

    /// These lie evenly about the middle, and hold the exposure between them.
    Instant before, after;
    double interval = 1;  ///< From one to the other, in frames.
    double exposed = 1;   ///< The fraction of that for which the shutter is open.

    /// How far the glass under a pixel of the frame moves while the shutter is open.
    Vec2 sweep(const Vec2& pixel) const {
        return exposed * (after.projection.under_pixel(pixel.x(), pixel.y()) -
                          before.projection.under_pixel(pixel.x(), pixel.y()));
    }
    /// Of `Instant::outside` or `Instant::room`, for the projection in the middle of the exposure.
    Flow flow(const PaneProjection& middle, Eigen::Matrix3d Instant::* environment) const {
        const auto to_middle = [&](const Instant& then) -> Eigen::Matrix3d {
            const double zoom = then.projection.raster.step / middle.raster.step;
            const Eigen::Matrix3d whole = middle.pose.rotation.inverse() * (then.*environment) *
                                          then.projection.pose.rotation *
                                          Eigen::Vector3d(zoom, zoom, 1).asDiagonal();
            return exposed * whole + (1 - exposed) * Eigen::Matrix3d::Identity();
        };
        const Flow flow{to_middle(before), to_middle(after)};
        return flow.still() ? Flow() : flow;
    }

    bool operator==(const CameraMotion&) const = default;
};

}  // namespace rainshot
