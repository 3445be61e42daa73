#pragma once

#include <SDL.h>

#include <array>
#include <chrono>
#include <optional>

#include "markers.h"

namespace rainshot {

/// Where the picture lies in the window, and what the mouse does to it.
class Canvas {
public:
    /// Positions are in the shot's pixels.
    struct Gesture {
        std::optional<Vec2> click;
        std::optional<Marker> moved;  ///< It has the pixel that it was dragged to.
        Vec2 drag = Vec2::Zero();     ///< It is in window pixels, and is zero while panning.
        double wheel = 0;
    };

    /// Fills Dear ImGui's current window. The right button pans, and so does the left if asked.
    Gesture draw(std::array<int, 2> resolution, std::span<const Marker> markers, bool left_pans);

    const SDL_Rect& place() const { return place_; }
    /// The zoom, in window pixels per pixel of the shot.
    double scale() const { return scale_; }
    /// Markers leave the picture clear soon after the mouse stops.
    bool markers_are_stale() const { return markers_drawn_ && Clock::now() > markers_until_; }

    bool fit = true;  ///< When false, the picture is shown at 100%.

private:
    using Clock = std::chrono::steady_clock;

    /// In the window. A point that lies beyond it is held at its edge, where it can be reached.
    Vec2 handle_of(const Vec2& pixel) const;
    Vec2 on_screen(const Vec2& pixel) const { return Vec2(place_.x, place_.y) + pixel * scale_; }
    const Marker* marker_under_mouse(std::span<const Marker> markers) const;
    void draw_markers(std::span<const Marker> markers) const;

    Vec2 pan_ = Vec2::Zero();
    SDL_Rect place_{};
    double scale_ = 1;
    std::optional<Marker> held_;  ///< As it was when the button went down.
    Clock::time_point markers_until_;
    bool markers_drawn_ = false;
};

}  // namespace rainshot
