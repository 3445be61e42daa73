#pragma once

#include <memory>
#include <vector>

#include "core/memo.h"
#include "render/defocus.h"
#include "render/lamp_shadows.h"
#include "render/tiles.h"
#include "render/water_tile.h"

namespace rainshot {

/// The water alone, as the lens sees it, tile by tile. Tiles whose inputs are unchanged since the
/// last frame are kept.
class WaterLayer {
public:
    explicit WaterLayer(int samples) : patterns_(patterns_for(samples)) {}

    void update(const Moment& moment, bool with_ids);

    /// Null where there is no water.
    const WaterTile* tile(int index) const { return shown().tiles[index].get(); }
    uint64_t stamp(int index) const { return shown().stamps[index]; }

private:
    struct Sheet {
        std::vector<std::unique_ptr<WaterTile>> tiles;
        std::vector<uint64_t> stamps;

        void resize(size_t count) {
            tiles.resize(count);
            stamps.resize(count);
        }
        void swap_tile(Sheet& other, int index) {
            std::swap(tiles[index], other.tiles[index]);
            std::swap(stamps[index], other.stamps[index]);
        }
    };

    const Sheet& shown() const { return in_focus_ ? sharp_ : blurred_; }
    void trace(const Moment& moment, const Raster& raster, bool with_ids);
    void trace_tile(const TileContext& context, const Tiles& tiles, const Groups& groups,
                    uint64_t common, int index);
    void blur(const Moment& moment, const Defocus& defocus, bool with_ids);

    Patterns patterns_;
    Memo<Dome> dome_;
    Memo<std::vector<Lamp>> lamps_;
    Sheet sharp_;
    Sheet resting_;  ///< The drops at rest in the tiles that also hold running water.
    Sheet blurred_;
    bool in_focus_ = true;
};

}  // namespace rainshot
