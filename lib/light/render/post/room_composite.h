#pragma once

#include "base/core/cache.h"
#include "base/image/frame.h"
#include "light/render/frame_inputs.h"
#include "light/render/post/grain.h"

namespace rainshot {

/// Lays one frame after another into the glass of a room's picture, and gives the water that
/// picture's softness and grain.
class RoomComposite {
public:
    /// `traced` has the passes `water` and `dry`, and `view` is it after any effects. `result` is
    /// new, or holds an earlier frame whose tiles may be kept.
    void apply(const FrameInputs& inputs, const Frame& traced, const Frame& view, Frame& result);

private:
    struct Finish {
        RoomInFrame room;
        float grain_kept;  ///< The share of the plate's grain that is left on dry glass.

        bool operator==(const Finish&) const = default;
    };
    /// Whether each tile has any glass.
    struct GlassTiles {
        Shared<RoomPlate> plate;

        std::vector<bool> make() const;
        bool operator==(const GlassTiles&) const = default;
    };

    Versioned<Finish> finish_;
    Cache<GlassTiles> glass_tiles_;
    Cache<Grain::Inputs> grain_;
};

/// Makes a pass of the view alone one of the whole picture.
void lay_into(const RoomPlate& plate, PassImage& image);

}  // namespace rainshot
