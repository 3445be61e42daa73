#pragma once

#include "base/params/parameter.h"
#include "job/shot/shot.h"

// The points of a shot that are drawn over its picture, and can be dragged.
namespace rainshot {

struct Marker {
    enum class Kind : uint8_t { corner, hero, waypoint };

    Kind kind;
    size_t hero = 0;
    size_t index = 0;  ///< Of the corner, or of the point in the hero's path.
    Vec2 pixel;        ///< In the shot's pixels, like `line_to`.
    std::optional<Vec2> line_to{};
    std::string label{};
    bool fixed = false;  ///< A track's corners belong to its file.
};

std::vector<Marker> markers_of(const Shot& shot, int frame);

/// The `key.path=VALUE` that puts a marker at a pixel. None if it cannot go there.
std::optional<std::string> marker_moved(const Shot& shot, const std::vector<Parameter>& parameters,
                                        int frame, const Marker& marker, const Vec2& pixel);

/// The point of the pane under a pixel, in millimetres. None beyond the pane's horizon.
std::optional<Vec2> millimetres_under(const Shot& shot, int frame, const Vec2& pixel);

}  // namespace rainshot
