#pragma once

#include "light/optics/lens_blur.h"
#include "light/render/fast/lamp_shadows.h"
#include "light/render/fast/water_tiles.h"

namespace rainshot {

/// The water alone, as the lens sees it.
class WaterLayer {
public:
    /// The rows of one tile's red, green, blue and coverage, and of its ids.
    struct Rows {
        std::array<const float*, 4> planes;
        ptrdiff_t stride;
        const float* id;
    };

    explicit WaterLayer(int samples)
        : patterns_(std::make_shared<SamplePatterns>(patterns_for(samples))) {}

    void prepare(const FrameInputs& inputs) { prefiltered_for(inputs); }
    void update(const FrameInputs& inputs, bool with_ids);

    Rows rows(int tile) const;
    uint64_t tile_hash(int tile) const {
        return blurred_ != nullptr ? hash_of(defocused_.version()) : tiles_.hashes()[tile];
    }

private:
    struct Blurred {
        std::array<Plane, 4> planes;
        Plane ids;
    };

    struct Defocused {
        const WaterTiles* tiles;
        std::vector<uint64_t> tile_hashes;  ///< These stand for what `tiles` holds.
        Raster raster;
        Shared<LensBlur> blur;
        LampShadows shadows;
        bool with_ids;

        Blurred make() const;
        bool operator==(const Defocused&) const = default;
    };

    const Shared<PrefilteredEnvironment>& prefiltered_for(const FrameInputs& inputs);

    Shared<SamplePatterns> patterns_;
    Cache<PrefilteredEnvironment::Inputs> prefiltered_;
    WaterTiles tiles_;
    Cache<LampSearch> lamps_;
    Cache<LensBlur::Inputs> blur_;
    Cache<Defocused> defocused_;
    const Blurred* blurred_ = nullptr;
};

}  // namespace rainshot
