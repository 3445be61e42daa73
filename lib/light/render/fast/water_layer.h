#pragma once

#include <memory>
#include <vector>

#include "base/core/cache.h"
#include "light/optics/lens_blur.h"
#include "light/render/fast/lamp_shadows.h"
#include "light/render/fast/water_light.h"
#include "light/render/fast/water_tile.h"

namespace rainshot {

/// The water alone, as the lens sees it, tile by tile. Tiles whose inputs are unchanged since the
/// last frame are kept. While the light changes, so are their sightlines.
class WaterLayer {
public:
    /// The rows of one tile's red, green, blue and coverage, and of its ids.
    struct Rows {
        std::array<const float*, 4> planes;
        ptrdiff_t stride;
        const float* id;
    };

    explicit WaterLayer(int samples) : patterns_(patterns_for(samples)) {}

    void prepare(const FrameInputs& inputs) { prefiltered_for(inputs); }
    void update(const FrameInputs& inputs, bool with_ids);

    Rows rows(int tile) const;
    uint64_t stamp(int tile) const { return in_focus_ ? stamps_[tile] : blurred_stamp_; }

private:
    /// Some of the groups in a tile.
    struct Part {
        std::unique_ptr<WaterTile> picture;
        uint64_t picture_stamp = 0;
        std::unique_ptr<ExitRays> exits;
        uint64_t lines_stamp = 0;
    };

    /// A runner takes many frames to pass, and the drops beside it are traced once for them all.
    struct Tile {
        Part resting;
        Part running;  ///< Its picture holds the resting water too.

        const WaterTile& picture() const {
            const Part& top = running.picture ? running : resting;
            return top.picture ? *top.picture : no_water;
        }
    };

    class Worker;

    const PrefilteredEnvironment& prefiltered_for(const FrameInputs& inputs);
    void trace(const FrameInputs& inputs, const Raster& raster, bool with_ids);
    void blur(const FrameInputs& inputs, const Raster& from, bool with_ids);

    Patterns patterns_;
    Cache<PrefilteredEnvironment> prefiltered_;
    Cache<std::vector<Lamp>> lamps_;
    uint64_t last_shape_key_ = 0;
    uint64_t last_light_key_ = 0;
    std::vector<Tile> tiles_;
    std::vector<uint64_t> stamps_;

    bool in_focus_ = true;
    LensBlur blur_;
    std::array<Plane, 4> blurred_;
    Plane blurred_ids_;
    uint64_t blurred_stamp_ = 0;
};

}  // namespace rainshot
