#pragma once

#include "light/render/fast/lamp_shadows.h"
#include "light/render/fast/level_stack.h"
#include "light/render/fast/water_tiles.h"

namespace rainshot {

/// The water alone, as the lens sees it.
class WaterLayer {
public:
    explicit WaterLayer(int samples);

    void prepare(const FrameInputs& inputs) { prefiltered_for(inputs, Defocus(inputs.view, true)); }
    void update(const FrameInputs& inputs, bool with_ids);

    // These take the corner of one of the frame's tiles.
    uint64_t tile_hash(int left, int top) const;
    /// The result may be `scratch`.
    const WaterTile& tile(int left, int top, WaterTile& scratch) const;

private:
    const Shared<PrefilteredEnvironment>& prefiltered_for(const FrameInputs& inputs,
                                                          const Defocus& defocus);
    double least_blur(const FrameInputs& inputs, bool lens_level) const;
    BlurredLevel::Retouch shadows_of(const FrameInputs& inputs, int level);
    void fill_ids(int left, int top, WaterTile& tile) const;

    std::array<Shared<SamplePatterns>, WaterTiles::Thinning::steps> patterns_;
    Shared<SamplePattern> lens_pattern_;
    Cache<PrefilteredEnvironment::Inputs> prefiltered_;
    LensView view_;
    Cache<DirectView::Inputs> direct_;
    SeenWater seen_;
    LevelStack<WaterTiles, 4> levels_;
    Cache<LampSearch> lamps_;
    std::map<int, Cache<LampShadows::Inputs>> shadows_;  ///< By level.
    bool with_ids_ = false;
};

}  // namespace rainshot
