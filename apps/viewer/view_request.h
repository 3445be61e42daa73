#pragma once

#include "io/color/rgb.h"
#include "job/shot/shot.h"

// What the window and the projector's thread tell each other.
namespace rainshot {

/// What the user wants to see.
struct ViewRequest {
    std::shared_ptr<const Shot> shot;
    int frame = 1;
    std::optional<Pass> pass{};
    bool playing = false;
    double draft_scale = 1;  ///< Of the shot's resolution.

    bool operator==(const ViewRequest&) const = default;
};

/// A frame, ready for the screen.
struct Slide {
    enum class Stage : uint8_t { draft, playing, settled };

    uint64_t wish_number = 0;
    Stage stage = Stage::draft;
    int frame = 1;
    std::array<int, 2> size{};
    DisplayRgb<uint8_t> rgb{};
};

}  // namespace rainshot
