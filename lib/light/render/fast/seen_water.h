#pragma once

#include <optional>
#include <vector>

#include "light/render/frame_inputs.h"

namespace rainshot {

/// A ray that crosses dry glass at a slant can meet a drop from the air. Nearer the normal than
/// this cosine, even a hemisphere hides so little glass that such rays are not sought.
inline constexpr double slanted_cosine = 0.9;

/// How wide the glass is beside a primitive, from which rays at this cosine meet its flank.
double overhang_of(const Primitive& primitive, double cosine);

/// The water's primitives as one camera meets them. The camera's motion is taken from each one's
/// own, so the tiles see a camera that is still, and a runner that it follows stays sharp.
class SeenWater {
public:
    void update(const FrameInputs& inputs);

    std::span<const Primitive> primitives() const { return primitives_; }
    /// See `PaneProjection::slope_bounds`.
    const std::optional<Box>& slopes(size_t index) const { return slopes_[index]; }

private:
    std::span<const Primitive> primitives_;
    std::vector<Primitive> adjusted_;
    std::vector<std::optional<Box>> slopes_;
};

}  // namespace rainshot
