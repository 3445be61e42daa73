#include "light/render/fast/blurred_level.h"

#include <tbb/parallel_for.h>
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "base/core/random.h"
#include "base/image/convolve.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/render/fast/blurred_level.cpp"
#include <hwy/foreach_target.h>
// The order matters: what follows must come after foreach_target.h.
#include "base/simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// Magnifies by a quadratic B-spline, which cannot ring. The tile's first pixel lies at `first`,
/// and the others are `step` apart, which is a half or less.
void magnify_tile(std::span<const Plane> planes, const Vec2& first, float step,
                  std::span<TilePlane> channels) {
    constexpr int most = tile_size / 2 + 3;
    const int left = static_cast<int>(first.x()) - 1;
    const int top = static_cast<int>(first.y()) - 1;
    const int count = static_cast<int>(step * (tile_size - 1)) + 4;
    HWY_ALIGN_MAX std::array<std::array<float, tile_size>, most> across;
    for (int i = 0; i < count; ++i) {
        for (int x = 0; x < tile_size; x += lanes) {
            const V apart = hn::Abs(counting_from<V>(x) * step +
                                    static_cast<float>(first.x() - (left + i + 0.5)));
            hn::Store(hn::IfThenElse(apart < 0.5F, 0.75F - squared(apart),
                                     0.5F * squared(at_least(1.5F - apart, 0))),
                      Wide(), &across[i][x]);
        }
    }
    for (size_t c = 0; c < channels.size(); ++c) {
        for (int x = 0; x < tile_size; x += lanes) {
            std::array<V, most> rows;
            for (int j = 0; j < count; ++j) {
                const float* values = planes[c].row(top + j) + left;
                V sum = splat<V>(0);
                for (int i = 0; i < count; ++i)
                    sum = hn::MulAdd(splat<V>(values[i]), hn::Load(Wide(), &across[i][x]), sum);
                rows[j] = sum;
            }
            for (int y = 0; y < tile_size; ++y) {
                const auto place = static_cast<float>(first.y() - top) + y * step;
                const int row = std::min(static_cast<int>(place), count - 2);
                const float t = place - static_cast<float>(row);
                hn::Store(rows[row - 1] * (square(1 - t) / 2) + rows[row] * (0.5F + t * (1 - t)) +
                              rows[row + 1] * (square(t) / 2),
                          Wide(), &channels[c][y * tile_size + x]);
            }
        }
    }
}

/// Copies `values` over the tile at (left, top), and widens `changed` to the pixels that differ.
void copy_tile(const TilePlane& values, int left, int top, Plane& plane, ChangedPixels& changed) {
    const Ints d;
    HWY_ALIGN_MAX std::array<uint8_t, 8> bits{};
    for (int x = 0; x < tile_size; x += lanes) {
        auto in_column = hn::Zero(d);
        for (int y = 0; y < tile_size; ++y) {
            const V value = hn::Load(Wide(), &values[y * tile_size + x]);
            float* kept = plane.row(top + y) + left + x;
            const auto difference =
                hn::Xor(hn::BitCast(d, value), hn::BitCast(d, hn::Load(Wide(), kept)));
            hn::Store(value, Wide(), kept);
            in_column = hn::Or(in_column, difference);
            changed.rows |= (hn::AllTrue(d, difference == hn::Zero(d)) ? 0U : 1U) << y;
        }
        hn::StoreMaskBits(d, in_column != hn::Zero(d), bits.data());
        changed.columns |= (bits[0] + 256U * bits[1]) << x;
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(magnify_tile);
HWY_EXPORT(copy_tile);

namespace {

constexpr int cell_size = KernelGrid::cell_size;
/// A retouch may read the sharp planes a little further out than the kernels do.
constexpr int slack = 2;

/// Visits the tiles that kernels can read for a square of pixels, with their corners.
template <class Visit>
void each_tile_round(const Raster& raster, int left, int top, int side, Visit visit) {
    const auto first = [](int pixel) { return std::max(pixel / tile_size - 1, 0); };
    const auto end = [&](int pixel, int size) {
        return std::min((pixel + side) / tile_size + 1, tiles_over(size));
    };
    for (int y = first(top); y < end(top, raster.height); ++y) {
        for (int x = first(left); x < end(left, raster.width); ++x)
            visit(y * tiles_over(raster.width) + x, x * tile_size, y * tile_size);
    }
}

/// Whether any of `bits`, which stand for pixels from `first` on, is within `reach` of a tile's.
bool reaches(uint32_t bits, int first, int tile_first, int reach) {
    return bits != 0 && first + std::countr_zero(bits) < tile_first + tile_size + reach &&
           first + static_cast<int>(std::bit_width(bits)) > tile_first - reach;
}

}  // namespace

LevelPlan LevelPlan::Inputs::make() const {
    const Raster own = defocus.raster_of(level);
    const Raster& frame = defocus.frame();
    LevelPlan plan{own, std::vector<bool>(tiles_over(own.width) * tiles_over(own.height)),
                   KernelGrid::cells_over(own.width)};
    const int columns = plan.cell_columns;
    plan.cells.assign(columns * KernelGrid::cells_over(own.height), -1);
    const bool uniform = defocus.gradient().isZero(0) && defocus.aperture().cats_eye == 0;
    std::vector<int> needed;
    std::vector<bool> corner_needed(plan.cells.size() + plan.cells.size() / columns + columns + 1);
    const auto corners_of = [&](int cell) {
        const int first = cell + cell / columns;
        return std::array{first, first + 1, first + columns + 1, first + columns + 2};
    };
    for (int cell = 0; std::cmp_less(cell, plan.cells.size()); ++cell) {
        const int left = cell % columns * cell_size;
        const int top = cell / columns * cell_size;
        // A tile of the frame that uses the level anywhere reads it everywhere, and a little
        // beyond.
        const Box slopes = slopes_of(own, left, top, cell_size)
                               .grown(level == 0 ? 0 : 3 * own.step + tile_size * frame.step);
        if (!slopes.meets(Box::around(Vec2::Zero(), frame.half_extent())) ||
            !defocus.uses(level, defocus.radii_in(slopes)))
            continue;
        plan.cells[cell] = uniform ? 0 : static_cast<int>(needed.size());
        needed.push_back(cell);
        for (const int corner : corners_of(cell)) corner_needed[corner] = true;
        each_tile_round(own, left, top, cell_size,
                        [&](int tile, int /*x*/, int /*y*/) { plan.tiles[tile] = true; });
    }

    const auto kernel_at = [&](const Vec2& slope) {
        constexpr double most = tile_size - 0.6;
        const double radius = std::clamp(std::ldexp(defocus.radius(slope), -level), -most, most);
        // Magnifying blurs as much as a disc with a radius of 1.
        const double rest =
            level == 0 ? radius
                       : std::copysign(std::sqrt(std::max(square(radius) - 1, 0.0)), radius);
        return defocus.aperture().kernel(rest, frame.field_of(slope));
    };
    if (uniform) {
        const Kernel kernel = kernel_at(Vec2::Zero());
        plan.taps.emplace_back(Taps({&kernel, &kernel, &kernel, &kernel}, cell_size));
        return plan;
    }
    std::vector<Kernel> kernels(corner_needed.size());
    tbb::parallel_for(0, static_cast<int>(kernels.size()), [&](int corner) {
        const int row = corner / (columns + 1);
        if (corner_needed[corner]) {
            kernels[corner] =
                kernel_at(own.slope_at(corner % (columns + 1) * cell_size, row * cell_size));
        }
    });
    plan.taps.resize(needed.size());
    tbb::parallel_for(size_t{0}, needed.size(), [&](size_t i) {
        const auto [a, b, c, d] = corners_of(needed[i]);
        plan.taps[i].emplace(
            std::array<const Kernel*, 4>{&kernels[a], &kernels[b], &kernels[c], &kernels[d]},
            cell_size);
    });
    return plan;
}

const LevelPlan& BlurredLevel::plan(const Defocus& defocus, int level) {
    frame_ = defocus.frame();
    level_ = level;
    plan_ = plans_.get({defocus, level}).get();
    return *plan_;
}

void BlurredLevel::update(std::span<const uint64_t> tile_hashes, int channels, const Source& source,
                          const Retouch& retouch) {
    const Raster& own = raster();
    // A zoom changes the raster's step, but not its planes.
    if (layout_.update({own.width, own.height})) {
        for (std::vector<Plane>* planes : {&sharp_, &blurred_}) {
            planes->clear();
            for (int c = 0; c < channels; ++c) planes->emplace_back(own.width, own.height);
        }
        tile_hashes_.assign(tile_hashes.size(), 0);
        blurred_hashes_.assign(tile_hashes.size(), 0);
    }
    const int columns = tiles_over(own.width);
    std::vector<ChangedPixels> changed(tile_hashes.size());
    tbb::parallel_for(0, tiles_over(own.height), [&](int row) {
        for (int column = 0, tile = row * columns; column < columns; ++column, ++tile) {
            if (!plan_->tiles[tile] ||
                std::exchange(tile_hashes_[tile], tile_hashes[tile]) == tile_hashes[tile])
                continue;
            for (int c = 0; c < channels; ++c) {
                HWY_DYNAMIC_DISPATCH(copy_tile)
                (source(tile, c), column * tile_size, row * tile_size, sharp_[c], changed[tile]);
            }
        }
    });
    const uint64_t plan_hash = hash_of(plans_.version(), retouch.version);
    const bool new_plan = std::exchange(blurred_plan_, plan_hash) != plan_hash;
    const uint64_t stamp = hash_of(next_version());
    tbb::parallel_for(0, static_cast<int>(blurred_hashes_.size()), [&](int index) {
        const int left = index % columns * tile_size;
        const int top = index / columns * tile_size;
        const int cell = plan_->cells[top / cell_size * plan_->cell_columns + left / cell_size];
        bool any = false;
        bool stale = new_plan || blurred_hashes_[index] == 0;
        if (cell >= 0) {
            const int reach = plan_->taps[cell]->half_width + (retouch.apply ? slack : 0);
            each_tile_round(own, left, top, tile_size, [&](int tile, int x, int y) {
                any = any || tile_hashes[tile] != 0;
                stale = stale || (reaches(changed[tile].columns, x, left, reach) &&
                                  reaches(changed[tile].rows, y, top, reach));
            });
        }
        if (any ? !stale : blurred_hashes_[index] == 0) return;
        blurred_hashes_[index] = any ? stamp : 0;
        if (any) {
            convolve_tile(sharp_, *plan_->taps[cell], left, top, blurred_);
            if (retouch.apply) retouch.apply(sharp_, left, top, blurred_);
            return;
        }
        for (Plane& plane : blurred_) {
            for (int y = top; y < top + tile_size; ++y)
                std::fill_n(plane.row(y) + left, tile_size, 0);
        }
    });
}

uint64_t BlurredLevel::hash_under(int left, int top) const {
    const int half_width = level_ == 0 ? 0 : 2;
    const Vec2 first = place_of(left, top);
    const Vec2 last = place_of(left + tile_size - 1, top + tile_size - 1);
    const auto tile_of = [](double place) { return static_cast<int>(place) / tile_size; };
    uint64_t hash = 0;
    for (int y = tile_of(first.y() - half_width); y <= tile_of(last.y() + half_width); ++y) {
        for (int x = tile_of(first.x() - half_width); x <= tile_of(last.x() + half_width); ++x)
            hash += blurred_hashes_[y * tiles_over(raster().width) + x];
    }
    return hash;
}

void BlurredLevel::magnify(int left, int top, std::span<TilePlane> channels) const {
    if (level_ > 0) {
        return HWY_DYNAMIC_DISPATCH(magnify_tile)(blurred_, place_of(left, top),
                                                  std::ldexp(1.0F, -level_), channels);
    }
    for (size_t c = 0; c < channels.size(); ++c) {
        for (int y = 0; y < tile_size; ++y) {
            std::memcpy(&channels[c][y * tile_size],
                        blurred_[c].row(top + y + Defocus::margin) + left + Defocus::margin,
                        tile_size * sizeof(float));
        }
    }
}

}  // namespace rainshot
#endif
