#pragma once

#include <SDL.h>

#include <array>
#include <optional>

#include "base/core/vector.h"

namespace rainshot {

/// Where the picture lies in the window, and what the mouse does to it.
class Canvas {
public:
    struct Gesture {
        std::optional<Vec2> click;  ///< The position is in the shot's pixels.
        Vec2 drag = Vec2::Zero();   ///< It is in window pixels, and is zero while panning.
        double wheel = 0;
    };

    /// Fills Dear ImGui's current window. The right button pans, and so does the left if asked.
    Gesture draw(std::array<int, 2> resolution, bool left_pans);

    const SDL_Rect& place() const { return place_; }
    /// The zoom, in window pixels per pixel of the shot.
    double scale() const { return scale_; }

    bool fit = true;  ///< When false, the picture is shown at 100%.

private:
    Vec2 pan_ = Vec2::Zero();
    SDL_Rect place_{};
    double scale_ = 1;
};

}  // namespace rainshot
