#include "light/render/fast/blurred_ids.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace rainshot {

IdVote::IdVote(const WaterTiles& sharp, const Raster& level, const Raster& frame, int left,
               int top) {
    const auto place_of = [&](int i) -> Eigen::Vector2i {
        return level.pixel_of(frame.slope_at(left + i + 0.5, top + i + 0.5)).cast<int>();
    };
    const Eigen::Vector2i corner = place_of(0).array() - margin;
    for (int i = 0; i < tile_size; ++i) {
        columns_[i] = place_of(i).x() - corner.x();
        rows_[i] = place_of(i).y() - corner.y();
    }
    const int right = std::min(corner.x() + columns_.back() + margin + 1, level.width);
    const int bottom = std::min(corner.y() + rows_.back() + margin + 1, level.height);
    auto found = candidates_.end();
    for (int y = std::max(corner.y(), 0); y < bottom; ++y) {
        const int row = y - corner.y();
        for (int x = std::max(corner.x(), 0); x < right;) {
            const WaterTile& tile = sharp[y / tile_size * tiles_over(level.width) + x / tile_size];
            for (const int end = std::min((x / tile_size + 1) * tile_size, right); x < end; ++x) {
                const float id = tile.id[y % tile_size * tile_size + x % tile_size];
                if (id == 0) continue;
                if (found == candidates_.end() || found->id != id)
                    found = std::ranges::find(candidates_, id, &Candidate::id);
                if (found == candidates_.end())
                    found = candidates_.insert(found, {.id = id, .first_row = row});
                found->rows[row] |= uint64_t{1} << static_cast<unsigned>(x - corner.x());
                found->columns |= found->rows[row];
                found->last_row = row;
            }
        }
    }
}

void IdVote::fill(double radius, WaterTile& tile) const {
    const int reach = std::min(static_cast<int>(radius), margin);
    // The disc's rows, as bits round bit `margin`.
    std::array<uint64_t, margin + 1> disc{};
    for (int y = 0; y <= reach; ++y) {
        const int half = std::min(static_cast<int>(std::sqrt(square(radius) - y * y)), margin);
        disc[y] = ((uint64_t{2} << static_cast<unsigned>(2 * half)) - 1)
                  << static_cast<unsigned>(margin - half);
    }
    for (int i = 0; i < tile_pixels; ++i) {
        if (tile.id[i] != 0 || tile.planes[3][i] < 1e-3F) continue;
        const int row = rows_[i / tile_size];
        const auto shift = static_cast<unsigned>(columns_[i % tile_size] - margin);
        int most = 0;
        for (const Candidate& candidate : candidates_) {
            if ((candidate.columns >> shift & disc[0]) == 0) continue;
            int votes = 0;
            for (int y = std::max(row - reach, candidate.first_row);
                 y <= std::min(row + reach, candidate.last_row); ++y)
                votes += std::popcount(candidate.rows[y] >> shift & disc[std::abs(y - row)]);
            if (votes <= most) continue;
            most = votes;
            tile.id[i] = candidate.id;
        }
    }
}

}  // namespace rainshot
