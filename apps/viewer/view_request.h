#pragma once

#include "io/color/rgb.h"
#include "job/commands/open_shot.h"

// What the window and the render worker tell each other.
namespace rainshot {

/// What the user wants to see.
struct ViewRequest {
    std::shared_ptr<const OpenShot> open;
    int frame = 1;
    std::optional<Pass> pass{};
    bool playing = false;
    double draft_scale = 1;  ///< Drafts have this fraction of the shot's resolution.

    bool operator==(const ViewRequest&) const = default;
};

/// Progressive refinement: a draft comes first, then either playback or the frame in full.
enum class RenderPhase : uint8_t { draft, playing, refined };

/// A frame, ready for the screen.
struct ScreenImage {
    uint64_t request_id = 0;
    RenderPhase phase = RenderPhase::draft;
    int frame = 1;
    std::array<int, 2> size{};
    DisplayRgb<uint8_t> rgb{};
};

}  // namespace rainshot
