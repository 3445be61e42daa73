#pragma once

#include "base/image/image.h"
#include "light/optics/window.h"

namespace rainshot {

/// A picture of a room, with the view through its glass taken out. Another view v is put in as
/// `room + glass * v`, which is exact at soft edges too.
struct RoomPlate {
    Image room;
    Plane glass;  ///< The share of each pixel that is glass.
    /// How the view was photographed: a standard deviation in pixels, and a strength of `Grain`.
    double softness = 0;
    double grain = 0;
    double hidden_gain = 1;  ///< How much brighter the view likely is than it shows.
    bool hdr = false;
    Metadata metadata{};

    /// As it covers a frame of this size.
    RoomPlate reframed(int width, int height) const;
};

struct SplitPlate {
    RoomPlate room;
    /// What is seen through the glass, continued behind all else. No pixel of the room enters it.
    Picture view;
};

/// `glass` has the size of `plate`. Unless the view is to be `replaced`, the room keeps the detail
/// along the glass's edges, so that the two add up to the plate again.
SplitPlate split_plate(Picture plate, Plane glass, bool replaced);

/// The share of each pixel that lies within a convex, clockwise quad.
Plane coverage_of(const Quad& corners, int width, int height);

}  // namespace rainshot
