#pragma once

#include <memory>
#include <vector>

#include "light/render/fast/level_stack.h"
#include "light/render/frame_inputs.h"

namespace rainshot {

/// The fraction of the light that fog scatters, on one raster and in focus.
class FogTiles {
public:
    /// All that a tile's noise depends on.
    struct NoiseInputs {
        uint64_t key;
        PaneProjection projection;
        std::optional<CameraMotion> motion;

        bool operator==(const NoiseInputs&) const = default;
    };
    /// All else that a tile depends on, but for the tracks in it.
    struct CoverInputs {
        FogPattern pattern;
        FogDensity density;
        WipedGlass swept;

        bool operator==(const CoverInputs&) const = default;
    };

    struct Tile {
        TilePlane unevenness, raggedness, wiped, scattered;
        uint64_t noise_version = 0;
        uint64_t wipe_version = 0;
    };

    void update(const NoiseInputs& noise, const CoverInputs& cover,
                std::span<const ClearedTrack> tracks, const std::vector<bool>& wanted);

    std::span<const TilePlane> planes(int tile) const { return {&tiles_[tile]->scattered, 1}; }
    const std::vector<uint64_t>& hashes() const { return hashes_; }

private:
    Versioned<NoiseInputs> noise_;
    Versioned<FogPattern> pattern_;
    Versioned<CoverInputs> cover_;
    std::vector<std::unique_ptr<Tile>> tiles_;
    std::vector<uint64_t> hashes_;
};

/// The same as the lens sees it.
class FogLayer {
public:
    /// Only while there is fog.
    void update(const FrameInputs& inputs);

    // These take the corner of one of the frame's tiles.
    uint64_t tile_hash(int left, int top) const { return levels_.tile_hash(left, top); }
    /// The result may be in `scratch`.
    const TilePlane& tile(int left, int top, std::array<TilePlane, 1>& scratch) const;

private:
    LevelStack<FogTiles, 1> levels_;
};

}  // namespace rainshot
