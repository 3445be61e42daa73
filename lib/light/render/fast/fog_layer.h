#pragma once

#include <vector>

#include "light/optics/lens_blur.h"
#include "light/optics/pane_view.h"
#include "water/surface/fog.h"

namespace rainshot {

/// A fog's pattern at each pixel.
struct FogPlanes {
    struct Inputs {
        FogPattern pattern;
        PaneProjection projection;

        FogPlanes make() const;
        bool operator==(const Inputs&) const = default;
    };

    Plane unevenness, raggedness;
    Plane wiped;  ///< Empty without a wipe.
};

/// All that a tile of fog depends on, but for the tracks in it.
struct FogTileInputs {
    Shared<FogPlanes> planes;
    PaneProjection projection;
    FogDensity density;

    bool operator==(const FogTileInputs&) const = default;
};

/// The fraction of the light that fog scatters in each pixel, as the lens sees it.
class FogLayer {
public:
    /// Only while there is fog.
    void update(const PaneView& view, const Fog& fog);

    const Plane& scattered() const { return blurred_ != nullptr ? *blurred_ : sharp_; }
    uint64_t tile_hash(int tile) const {
        return blurred_ != nullptr ? defocused_.version() : tile_hashes_[tile];
    }

private:
    struct Defocused {
        const Plane* sharp;
        std::vector<uint64_t> tile_hashes;  ///< These stand for what `sharp` holds.
        Shared<LensBlur> blur;

        Plane make() const;
        bool operator==(const Defocused&) const = default;
    };

    Cache<FogPlanes::Inputs> planes_;
    Versioned<FogTileInputs> tile_inputs_;
    Plane sharp_;
    std::vector<uint64_t> tile_hashes_;
    Cache<LensBlur::Inputs> blur_;
    Cache<Defocused> defocused_;
    const Plane* blurred_ = nullptr;
};

}  // namespace rainshot
