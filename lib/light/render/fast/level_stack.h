#pragma once

#include <algorithm>
#include <map>

#include "base/core/random.h"
#include "light/render/fast/blurred_level.h"

namespace rainshot {

/// Adds a level's `channels`, by its weight, to those of the frame's tile at (left, top).
void add_level(const Defocus& defocus, int level, int left, int top,
               std::span<const TilePlane> channels, std::span<TilePlane> sums);

/// Something on the pane, at each level of a Defocus that the frame uses.
///
/// `Sharp` holds one level's tiles in focus: `hashes()`, and `planes(tile)`.
template <class Sharp, int Channels>
class LevelStack {
public:
    using Tile = std::array<TilePlane, Channels>;

    struct Level {
        Sharp sharp;
        std::optional<BlurredLevel> blurred;
    };

    /// `draw(sharp, level, raster, wanted)` brings the `wanted` tiles of a level up to date, and
    /// returns its BlurredLevel::Retouch.
    template <class Draw>
    void update(const Defocus& defocus, Draw draw) {
        defocus_ = defocus;
        version_.update(defocus);
        const Defocus::Range radii = defocus.whole_frame();
        const auto used = [&](int level) {
            return defocus.none() ? level == 0
                                  : level <= defocus.last_level() && defocus.uses(level, radii);
        };
        std::erase_if(levels_, [&](const auto& entry) { return !used(entry.first); });
        for (int index = Defocus::lens_level; index <= defocus.last_level(); ++index) {
            if (!used(index)) continue;
            Level& level = levels_[index];
            if (index == Defocus::lens_level || defocus.none()) {
                level.blurred.reset();
                draw(level.sharp, index, defocus.raster_of(index), frame_tiles_using(index));
                continue;
            }
            if (!level.blurred) level.blurred.emplace();
            const LevelPlan& plan = level.blurred->plan(defocus, index);
            const BlurredLevel::Retouch retouch = draw(level.sharp, index, plan.raster, plan.tiles);
            level.blurred->update(
                level.sharp.hashes(), Channels, [&](int tile) { return level.sharp.planes(tile); },
                retouch);
        }
    }

    const Defocus& defocus() const { return *defocus_; }
    /// Level 0, if it is all that there is and needs no blur.
    const Sharp* in_focus() const { return defocus_->none() ? &levels_.at(0).sharp : nullptr; }
    /// The tile of level 0, or of the lens level, that is the frame's at (left, top).
    int tile_at(int left, int top) const {
        return (top + Defocus::margin) / tile_size *
                   tiles_over(defocus_->frame().width + 2 * Defocus::margin) +
               (left + Defocus::margin) / tile_size;
    }

    /// Calls `visit(index, level, hash)` for each that shows anything in the frame's tile.
    template <class Visit>
    void each_level(int left, int top, Visit visit) const {
        const Defocus::Range radii =
            defocus_->radii_in(slopes_of(defocus_->frame(), left, top, tile_size));
        for (const auto& [index, level] : levels_) {
            if (!defocus_->uses(index, radii)) continue;
            const uint64_t hash = level.blurred ? level.blurred->hash_under(left, top)
                                                : level.sharp.hashes()[tile_at(left, top)];
            if (hash != 0) visit(index, level, hash);
        }
    }

    /// It is 0 where there is nothing.
    uint64_t tile_hash(int left, int top) const {
        if (const Sharp* sharp = in_focus()) return sharp->hashes()[tile_at(left, top)];
        uint64_t sum = 0;
        each_level(left, top, [&](int index, const Level& /*level*/, uint64_t hash) {
            sum += hash_of(version_.version(), index, hash);
        });
        return sum;
    }

    void blend(int left, int top, Tile& sums) const {
        const auto fetch = [&](const Level& level, Tile& channels) {
            if (level.blurred) return level.blurred->magnify(left, top, channels);
            std::ranges::copy(level.sharp.planes(tile_at(left, top)), channels.begin());
        };
        const Defocus::Range radii =
            defocus_->radii_in(slopes_of(defocus_->frame(), left, top, tile_size));
        const auto used = [&](const auto& entry) { return defocus_->uses(entry.first, radii); };
        if (std::ranges::count_if(levels_, used) == 1)
            return fetch(std::ranges::find_if(levels_, used)->second, sums);
        sums = {};
        each_level(left, top, [&](int index, const Level& level, uint64_t /*hash*/) {
            Tile channels;
            fetch(level, channels);
            add_level(*defocus_, index, left, top, channels, sums);
        });
    }

private:
    std::vector<bool> frame_tiles_using(int level) const {
        const Raster& frame = defocus_->frame();
        const Raster own = defocus_->raster_of(level);
        std::vector<bool> wanted(tiles_over(own.width) * tiles_over(own.height));
        for (int top = 0; top < frame.height; top += tile_size) {
            for (int left = 0; left < frame.width; left += tile_size) {
                wanted[tile_at(left, top)] =
                    level == 0 ||
                    defocus_->uses(level,
                                   defocus_->radii_in(slopes_of(frame, left, top, tile_size)));
            }
        }
        return wanted;
    }

    std::optional<Defocus> defocus_;
    Versioned<Defocus> version_;
    std::map<int, Level> levels_;
};

}  // namespace rainshot
