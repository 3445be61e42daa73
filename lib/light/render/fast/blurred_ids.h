#pragma once

#include "light/render/fast/water_tiles.h"

namespace rainshot {

/// The ids on one level's pixels round a tile of the frame. Ids cannot be blended, so the lens's
/// blur is a vote among those in each pixel's circle of confusion.
class IdVote {
public:
    IdVote(const WaterTiles& sharp, const Raster& level, const Raster& frame, int left, int top);

    /// Gives each wet pixel that has no id the one with most pixels within `radius` of the level's.
    void fill(double radius, WaterTile& tile) const;

private:
    static constexpr int margin = 15;
    static constexpr int side = tile_size + 2 * margin;

    /// One bit for each pixel that has the id.
    struct Candidate {
        float id;
        std::array<uint64_t, side> rows{};
        uint64_t columns = 0;
        int first_row = 0, last_row = 0;
    };

    std::vector<Candidate> candidates_;
    std::array<int, tile_size> columns_{}, rows_{};  ///< Of the frame's pixels, among those bits.
};

}  // namespace rainshot
