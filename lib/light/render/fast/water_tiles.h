#pragma once

#include <memory>
#include <vector>

#include "light/render/fast/seen_water.h"
#include "light/render/fast/water_light.h"
#include "light/render/fast/water_tile.h"

namespace rainshot {

/// The water on a raster, in focus. A tile whose inputs are unchanged since the last frame is kept,
/// and while only the light changes, so are its exit rays.
class WaterTiles {
public:
    /// Tiles that will be blurred need fewer samples.
    struct Thinning {
        static constexpr int steps = 3;

        std::array<Shared<SamplePatterns>, steps> patterns;
        std::vector<uint8_t> tiles;  ///< Which of those each takes.
    };

    /// Tiles that are not `wanted` are left dry.
    void update(const ExitRayInputs& rays, const Lighting& lighting, const SeenWater& water,
                const std::vector<bool>& wanted, const Thinning& thinning);

    const WaterTile& operator[](int tile) const {
        const Part& top =
            tiles_[tile].running.picture ? tiles_[tile].running : tiles_[tile].resting;
        return top.picture ? *top.picture : no_water;
    }
    std::span<const TilePlane> planes(int tile) const { return (*this)[tile].planes; }
    /// Of each tile's inputs. It is 0 for a dry tile.
    const std::vector<uint64_t>& hashes() const { return hashes_; }

private:
    /// Some of the groups in a tile.
    struct Part {
        std::unique_ptr<WaterTile> picture;
        uint64_t picture_hash = 0;
        std::unique_ptr<ExitRays> exits;
        uint64_t exits_hash = 0;
    };

    /// A runner takes many frames to pass, and the drops beside it are traced once for them all.
    struct Tile {
        Part resting;
        Part running;  ///< Its picture holds the resting water too.
    };

    class Worker;

    Versioned<ExitRayInputs> rays_;
    Versioned<Lighting> lighting_;
    std::vector<Tile> tiles_;
    std::vector<uint64_t> hashes_;
};

}  // namespace rainshot
