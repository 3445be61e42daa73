#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/core/cache.h"
#include "light/render/fast/level_plan.h"
#include "light/render/tiles.h"

namespace rainshot {

/// A hash of each column and each row of a tile, which tell where it has changed.
struct LineHashes {
    std::array<uint32_t, tile_size> columns, rows;
};

/// The tiles of one level, spread over their circles of confusion. Only the tiles whose kernels
/// reach a changed pixel are blurred again.
class BlurredLevel {
public:
    /// The channels of a tile whose hash is not 0.
    using Source = std::function<std::span<const TilePlane>(int tile)>;

    /// The sharp pixels round one tile, as far as its kernels reach and a little further.
    struct Neighbourhood {
        int left, top;  ///< The tile's corner on the level.
        int x, y;       ///< The same in `planes`.
        std::span<const Plane> planes;
    };

    /// What is added to each tile once it is blurred.
    struct Retouch {
        uint64_t version = 0;
        std::function<void(const Neighbourhood&, std::span<TilePlane>)> apply{};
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
    /// A bit for each column and each row of a tile.
    struct ChangedPixels {
        uint32_t columns = 0, rows = 0;
    };

    class Worker;

    /// Where the centre of one of the frame's pixels lies on the level's raster.
    Vec2 place_of(int x, int y) const {
        return raster().pixel_of(frame_.slope_at(x + 0.5, y + 0.5));
    }
    std::vector<ChangedPixels> find_changes(std::span<const uint64_t> tile_hashes,
                                            const Source& source);
    const TilePlane& blurred(int tile, size_t channel) const;

    Cache<LevelPlan::Inputs> plans_;
    const LevelPlan* plan_ = nullptr;
    Raster frame_;
    int level_ = 0;
    Versioned<Raster> layout_;
    std::vector<uint64_t> tile_hashes_;  ///< At the last update.
    std::vector<std::optional<LineHashes>> line_hashes_;
    /// Each tile's channels lie together, since memory serves scattered rows slowly.
    std::vector<std::vector<TilePlane>> blurred_;
    std::vector<uint64_t> blurred_hashes_;  ///< A tile gets a new one each time that it is blurred.
    uint64_t blurred_plan_ = 0;
};

}  // namespace rainshot
