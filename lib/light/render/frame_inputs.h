#pragma once

#include <functional>
#include <optional>

#include "light/environment/environment.h"
#include "light/environment/room_plate.h"
#include "light/optics/flow.h"
#include "light/optics/pane_view.h"
#include "water/simulation/falling_rain.h"
#include "water/surface/surface.h"

namespace rainshot {

/// The light on both sides of the pane.
struct Illumination {
    Environment outside;
    RgbValue room = Rgb::Zero();  ///< The mean radiance of everything on the camera's side.
    /// The room as the pane mirrors it, if it is a panorama.
    std::optional<Environment> room_view{};
    /// The fraction of the light from outdoors that the glass does not absorb.
    RgbValue tint = Rgb::Ones();
    /// What the `sharp` pass shows, if that differs from `outside`.
    std::optional<Environment> detailed{};
    /// `outside` with the light that is inferred from a photograph, which only water shows.
    std::optional<Environment> completed{};
    /// It lasts one frame, as that of footage does, so fine detail in it is not worth prefiltering.
    bool fleeting = false;

    const Environment& through_water() const { return completed ? *completed : outside; }
};

/// The picture of a room that the frame is laid into, at the frame's size.
struct RoomInFrame {
    Shared<RoomPlate> plate;
    double softness = 0;     ///< Of the water, in pixels.
    uint64_t grain_key = 0;  ///< It changes when the plate's own grain does.
    bool own_view = true;    ///< The view is the plate's, and so has its grain already.

    bool operator==(const RoomInFrame&) const = default;
};

/// What moves through the view during one exposure, and is laid over the traced frame.
struct Overlays {
    double time = 0;
    double shutter_time = 0;
    std::span<const FallingDrop> falling{};  ///< In a box of `rain_box`, in the camera's axes.
    double streak_strength = 0;
    std::span<const Wiper> wipers{};
    float wetness = 0;  ///< Of the blades, which smear nothing at 0.

    bool any() const { return streak_strength > 0 || !wipers.empty(); }
};

/// All that a tracer needs to make one frame.
struct FrameInputs {
    PaneView view;
    const Illumination& light;
    const Surface& surface;
    double dispersion = 0;
    double frame_time = 0;
    std::optional<CameraMotion> motion{};  ///< None if the camera and the environments are still.
    std::optional<RoomInFrame> room{};
    Overlays overlays{};
    std::optional<Box> region{};  ///< The pixels that must be right, if not all.
    /// Told the fraction done, from any thread, by a tracer that takes long over one frame.
    std::function<void(double)> report = [](double /*done*/) {};

    bool needs_tile(int column, int row) const {
        return !region || region->meets({Vec2(column, row) * tile_size,
                                         Vec2(column + 1, row + 1) * tile_size});
    }
    /// Whether the glass moves in the frame while the shutter is open.
    bool sweeps() const {
        return motion && motion->exposed > 0 &&
               motion->before.projection != motion->after.projection;
    }
    Flow flow(Eigen::Matrix3d CameraMotion::Instant::* environment =
                  &CameraMotion::Instant::outside) const {
        return motion ? motion->flow(view.projection(), environment) : Flow();
    }
};

}  // namespace rainshot
