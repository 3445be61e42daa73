#include "light/render/frame_motion.h"

namespace rainshot {

FrameMotion::FrameMotion(const FrameInputs& inputs)
    : projection_(inputs.view.projection()),
      camera_(inputs.motion),
      frame_time_(inputs.frame_time) {
    if (!camera_) return;
    // Things move whether or not the shutter is open.
    camera_->exposed = 1;
    const auto inverse = [](const Flow& flow) {
        return Flow{flow.opening.inverse(), flow.closing.inverse()};
    };
    outside_ = inverse(camera_->flow(projection_, &CameraMotion::Instant::outside));
    room_ = inverse(camera_->flow(projection_, &CameraMotion::Instant::room));
}

Vec2 FrameMotion::of_water(const Vec2& pixel, const Vec2& velocity) const {
    Vec2 on_pane = velocity * frame_time_;
    if (camera_) on_pane -= camera_->sweep(pixel) / camera_->interval;
    if (on_pane.isZero(0)) return Vec2::Zero();
    const auto [right, down] = projection_.jacobian(pixel);
    Eigen::Matrix2d per_pixel;
    per_pixel << right, -down;
    // At the pane's horizon, neighbouring pixels meet the same glass.
    const Vec2 motion = per_pixel.inverse() * on_pane;
    return motion.allFinite() ? motion : Vec2::Zero();
}

Vec2 FrameMotion::of_background(const Vec2& pixel) const {
    if (!camera_) return Vec2::Zero();
    const Vec2 slope = projection_.raster.slope_at(pixel.x(), pixel.y());
    const Flow& flow = projection_.pose.direction(slope).z() > 0 ? outside_ : room_;
    return (Flow::apply(flow.closing, slope) - Flow::apply(flow.opening, slope)) /
           (projection_.raster.step * camera_->interval);
}

}  // namespace rainshot
