#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/core/cache.h"
#include "base/image/taps.h"
#include "light/render/fast/defocus.h"
#include "light/render/tiles.h"

namespace rainshot {

/// Which parts of one level of a Defocus the frame needs, and how each of its cells is blurred.
struct LevelPlan {
    struct Inputs {
        Defocus defocus;
        int level;

        LevelPlan make() const;
        bool operator==(const Inputs&) const = default;
    };

    Raster raster;
    std::vector<bool> tiles;  ///< Those that must be drawn.
    int cell_columns = 0;
    /// For each cell, its index in `taps`, or -1 if it is not needed.
    std::vector<int> cells{};
    std::vector<std::optional<Taps>> taps{};
};

/// A bit for each column and each row of a tile.
struct ChangedPixels {
    uint32_t columns = 0, rows = 0;
};

/// The planes of one level, spread over their circles of confusion. Only the tiles whose kernels
/// reach a changed pixel are blurred again.
class BlurredLevel {
public:
    using Source = std::function<const TilePlane&(int tile, int channel)>;

    /// What is added to each tile once it is blurred, given the sharp planes and its corner.
    struct Retouch {
        uint64_t version = 0;
        std::function<void(std::span<const Plane>, int, int, std::span<Plane>)> apply{};
    };

    /// Call this first in each frame, and then `update` with the tiles that it names.
    const LevelPlan& plan(const Defocus& defocus, int level);
    /// A tile whose hash is 0 holds only zeros.
    void update(std::span<const uint64_t> tile_hashes, int channels, const Source& source,
                const Retouch& retouch);

    const Raster& raster() const { return plan_->raster; }

    // These take the corner of one of the frame's tiles, in the frame's pixels.
    /// It is 0 if all that lies under the tile is 0.
    uint64_t hash_under(int left, int top) const;
    void magnify(int left, int top, std::span<TilePlane> channels) const;

private:
    /// Where the centre of one of the frame's pixels lies on the level's raster.
    Vec2 place_of(int x, int y) const {
        return raster().pixel_of(frame_.slope_at(x + 0.5, y + 0.5));
    }

    Cache<LevelPlan::Inputs> plans_;
    const LevelPlan* plan_ = nullptr;
    Raster frame_;
    int level_ = 0;
    Versioned<Raster> layout_;
    std::vector<Plane> sharp_, blurred_;
    std::vector<uint64_t> tile_hashes_;     ///< Of what `sharp_` holds.
    std::vector<uint64_t> blurred_hashes_;  ///< A tile gets a new one each time that it is blurred.
    uint64_t blurred_plan_ = 0;
};

}  // namespace rainshot
