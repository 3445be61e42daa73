#pragma once

#include <variant>

#include "base/core/cache.h"
#include "base/image/picture_source.h"
#include "light/environment/room_plate.h"

// The inputs from which a room and the view through its window are made.
namespace rainshot {

/// The share of each pixel that is glass, by a matte or else by the corners.
struct GlassCoverage {
    std::variant<SourceFrame, Quad> shape;
    int width;
    int height;

    Plane make() const;
    bool operator==(const GlassCoverage&) const = default;
};

/// One frame of a plate, taken apart.
struct RoomPicture {
    struct Parts {
        Shared<RoomPlate> room;
        Shared<PictureSource> view;
    };

    SourceFrame plate;
    Shared<Plane> glass;
    bool replaced;  ///< See `split_plate`.

    Parts make() const;
    bool operator==(const RoomPicture&) const = default;
};

/// The room at the size of a frame.
struct FramedRoom {
    Shared<RoomPlate> room;
    int width;
    int height;

    Shared<RoomPlate> make() const;
    bool operator==(const FramedRoom&) const = default;
};

}  // namespace rainshot
