#pragma once

#include "light/render/frame_inputs.h"

namespace rainshot {

/// How fast things move across the frame, in pixels a frame, right and up.
class FrameMotion {
public:
    explicit FrameMotion(const FrameInputs& inputs);

    /// Of water that is seen at `pixel` and has this velocity on the pane.
    Vec2 of_water(const Vec2& pixel, const Vec2& velocity) const;
    /// Of what is seen at `pixel` where the pane is dry.
    Vec2 of_background(const Vec2& pixel) const;

private:
    PaneProjection projection_;
    std::optional<CameraMotion> camera_;
    double frame_time_;
    /// Each takes a slope to where its subject was at the start of the interval, and is at the end.
    Flow outside_, room_;
};

}  // namespace rainshot
