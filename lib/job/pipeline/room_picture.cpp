#include "job/pipeline/room_picture.h"

#include "base/image/pixels.h"
#include "job/pipeline/matte.h"

namespace rainshot {

Plane GlassCoverage::make() const {
    if (const Quad* corners = std::get_if<Quad>(&shape))
        return coverage_of(*corners, width, height);
    Plane glass = matte_values(std::get<SourceFrame>(shape).read(), width, height);
    // A lossy codec leaves black and white a few levels off, and the room must not change for that.
    constexpr float slack = 0.02F;
    for (int y = 0; y < height; ++y) {
        auto row = row_of(glass, y);
        row = ((row - slack) / (1 - 2 * slack)).max(0).min(1);
    }
    return glass;
}

RoomPicture::Parts RoomPicture::make() const {
    SplitPlate split = split_plate(plate.read(), *glass, replaced);
    return {std::make_shared<RoomPlate>(std::move(split.room)), still_of(std::move(split.view))};
}

Shared<RoomPlate> FramedRoom::make() const {
    if (room->glass.width() == width && room->glass.height() == height) return room;
    return std::make_shared<RoomPlate>(room->reframed(width, height));
}

}  // namespace rainshot
