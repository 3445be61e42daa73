#pragma once

#include "light/environment/view.h"
#include "light/render/frame_inputs.h"

// The frame where there is no water: the environment through the pane, and the room reflected in
// it.
namespace rainshot {

/// How the blurred room differs from its mean.
struct RoomDetail {
    Environment room_view;
    Camera camera;
    Flow flow;

    Image make() const;
    bool operator==(const RoomDetail&) const = default;
};

/// How much the pane's inner face reflects at each pixel.
struct InnerReflectance {
    Raster raster;
    Eigen::Matrix3d rotation;
    Pane pane;

    Plane make() const;
    bool operator==(const InnerReflectance&) const = default;
};

/// What the dry pane does to a view: it dims and tints it, and reflects the room over it.
struct Glazing {
    Raster raster;
    Eigen::Matrix3d rotation;  ///< The camera's.
    Pane pane;
    RgbValue tint;
    RgbValue room;
    Shared<Image> room_detail;  ///< Null unless the room is a panorama.

    bool operator==(const Glazing&) const = default;
};

struct ClearBackdrop {
    BlurredView view;
    Glazing glazing;

    Image make() const;
    bool operator==(const ClearBackdrop&) const = default;
};

/// As if the fog scattered all of the light.
struct FoggedBackdrop {
    Environment environment;  ///< In the camera's coordinates.
    std::array<Fog::Scattering, 3> scattering;
    double lens_blur;
    Flow flow;
    Glazing glazing;

    Image make() const;
    bool operator==(const FoggedBackdrop&) const = default;
};

}  // namespace rainshot
