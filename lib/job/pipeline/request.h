#pragma once

#include <array>
#include <optional>
#include <vector>

#include "base/core/frame_list.h"
#include "base/core/vector.h"
#include "base/image/passes.h"
#include "light/render/settings.h"

namespace rainshot {

/// What is wanted of a shot. Of these, only the quality and the size can change the picture.
struct RenderRequest {
    FrameList frames;
    std::array<int, 2> resolution{};  ///< Of the frames. The shot's own still places the water.
    Quality quality = Quality::final;
    std::vector<Pass> passes{};
    bool pixels = true;
    bool drops = false;
    /// Only these pixels are wanted, and the others may hold anything.
    std::optional<Box> region{};
};

}  // namespace rainshot
