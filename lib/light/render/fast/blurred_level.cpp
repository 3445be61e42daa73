#include "light/render/fast/blurred_level.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <algorithm>
#include <bit>
#include <cmath>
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

HWY_INLINE void copy_line(const float* from, float* to) {
    for (int x = 0; x < tile_size; x += lanes)
        hn::Store(hn::Load(Wide(), from + x), Wide(), to + x);
}

/// Magnifies by a quadratic B-spline, which cannot ring. `squares` holds each channel's two by two
/// tiles. In those the first pixel lies at `first`, and the others `step` apart, a half or less.
void magnify_tile(std::span<const std::array<const TilePlane*, 4>> squares, const Vec2& first,
                  float step, std::span<TilePlane> channels) {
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
        HWY_ALIGN_MAX std::array<std::array<float, 2L * tile_size>, most> lines;
        for (int j = 0, y = top; j < count; ++j, ++y) {
            for (int side = 0; side < 2; ++side) {
                copy_line(&(*squares[c][y / tile_size * 2 + side])[y % tile_size * tile_size],
                          &lines[j][side * tile_size]);
            }
        }
        for (int x = 0; x < tile_size; x += lanes) {
            std::array<V, most> rows;
            for (int j = 0; j < count; ++j) {
                const float* values = &lines[j][left];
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

/// Copies the rows of a tile from `first` to `end` into `planes`, where its corner is at (x, y).
void lay_out(std::span<const TilePlane> tile, int first, int end, int x, int y,
             std::span<Plane> planes) {
    for (size_t c = 0; c < planes.size(); ++c) {
        const ptrdiff_t stride = planes[c].stride();
        float* out = planes[c].row(y + first) + x;
        for (int row = first; row < end; ++row, out += stride)
            copy_line(&tile[c][row * tile_size], out);
    }
}

void pick_up(std::span<const Plane> planes, int x, int y, std::span<TilePlane> tile) {
    for (size_t c = 0; c < planes.size(); ++c) {
        const ptrdiff_t stride = planes[c].stride();
        const float* in = planes[c].row(y) + x;
        for (int row = 0; row < tile_size; ++row, in += stride)
            copy_line(in, &tile[c][row * tile_size]);
    }
}

LineHashes hash_lines(std::span<const TilePlane> tile) {
    const hn::RebindToUnsigned<Wide> d;
    LineHashes hashes{};
    for (int y = 0; y < tile_size; ++y) {
        auto in_row = hn::Zero(d);
        for (int x = 0; x < tile_size; x += lanes) {
            auto hash = hn::BitCast(d, counting_from<V>(y * tile_size + x));
            for (const TilePlane& plane : tile)
                hash = stirred(hash, hn::Load(Wide(), &plane[y * tile_size + x]));
            in_row = in_row + hash;
            hn::StoreU(hn::LoadU(d, &hashes.columns[x]) + hash, d, &hashes.columns[x]);
        }
        hashes.rows[y] = hn::GetLane(hn::SumOfLanes(d, in_row));
    }
    return hashes;
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(magnify_tile);
HWY_EXPORT(lay_out);
HWY_EXPORT(pick_up);
HWY_EXPORT(hash_lines);

namespace {

constexpr int cell_size = KernelGrid::cell_size;
constexpr int most_channels = 4;
constexpr std::array<TilePlane, most_channels> nothing{};

/// Whether any of `bits`, which stand for pixels from `first` on, is within `reach` of a tile's.
bool reaches(uint32_t bits, int first, int tile_first, int reach) {
    return bits != 0 && first + std::countr_zero(bits) < tile_first + tile_size + reach &&
           first + std::bit_width(bits) > tile_first - reach;
}

uint32_t differences(const std::array<uint32_t, tile_size>& a,
                     const std::array<uint32_t, tile_size>& b) {
    uint32_t bits = 0;
    for (int i = 0; i < tile_size; ++i) bits |= (a[i] != b[i] ? 1U : 0U) << i;
    return bits;
}

}  // namespace

/// Blurs tiles on one thread, in planes of one cell that stay in its cache.
class BlurredLevel::Worker {
public:
    Worker(const Raster& raster, int channels, Source source)
        : raster_(raster),
          source_(std::move(source)),
          sharp_(channels, Plane(cell_size + 2 * tile_size, cell_size + 2 * tile_size)),
          blurred_(channels, Plane(cell_size, cell_size)) {}

    /// A retouch may read the sharp pixels a little further out than the kernels do.
    static int reach_of(const Taps& taps, const Retouch& retouch) {
        return std::min(taps.half_width + (retouch.apply ? 2 : 0), tile_size);
    }

    void blur(int left, int top, const Taps& taps, const Retouch& retouch,
              std::span<TilePlane> result) {
        const int x = left % cell_size;
        const int y = top % cell_size;
        const int reach = reach_of(taps, retouch);
        const int columns = tiles_over(raster_.width);
        for (int down = -1; down <= 1; ++down) {
            const int row = std::clamp(top / tile_size + down, 0, tiles_over(raster_.height) - 1);
            for (int right = -1; right <= 1; ++right) {
                const int column = std::clamp(left / tile_size + right, 0, columns - 1);
                HWY_DYNAMIC_DISPATCH(lay_out)
                (source_(row * columns + column), down < 0 ? tile_size - reach : 0,
                 down > 0 ? reach : tile_size, x + (right + 1) * tile_size,
                 y + (down + 1) * tile_size, sharp_);
            }
        }
        convolve_tile(sharp_, taps, x, y, blurred_, tile_size);
        HWY_DYNAMIC_DISPATCH(pick_up)(blurred_, x, y, result);
        if (retouch.apply) retouch.apply({left, top, x + tile_size, y + tile_size, sharp_}, result);
    }

private:
    Raster raster_;
    Source source_;
    std::vector<Plane> sharp_, blurred_;
};

const LevelPlan& BlurredLevel::plan(const Defocus& defocus, int level) {
    frame_ = defocus.frame();
    level_ = level;
    plan_ = plans_.get({defocus, level}).get();
    return *plan_;
}

std::vector<BlurredLevel::ChangedPixels> BlurredLevel::find_changes(
    std::span<const uint64_t> tile_hashes, const Source& source) {
    std::vector<int> tiles;
    size_t filled = 0;
    for (int tile = 0; std::cmp_less(tile, tile_hashes.size()); ++tile) {
        filled += tile_hashes[tile] != 0 ? 1 : 0;
        if (std::exchange(tile_hashes_[tile], tile_hashes[tile]) != tile_hashes[tile])
            tiles.push_back(tile);
    }
    // When all has changed, looking closer would spare nothing.
    const bool closely = tiles.size() < filled;
    std::vector<ChangedPixels> changed(tile_hashes.size());
    tbb::parallel_for(size_t{0}, tiles.size(), [&](size_t i) {
        const int tile = tiles[i];
        std::optional<LineHashes> now;
        if (closely) now = HWY_DYNAMIC_DISPATCH(hash_lines)(source(tile));
        const std::optional<LineHashes> before = std::exchange(line_hashes_[tile], now);
        constexpr uint32_t all = (1U << tile_size) - 1;
        changed[tile] = before && now ? ChangedPixels{differences(before->columns, now->columns),
                                                      differences(before->rows, now->rows)}
                                      : ChangedPixels{all, all};
    });
    return changed;
}

void BlurredLevel::update(std::span<const uint64_t> tile_hashes, int channels, const Source& source,
                          const Retouch& retouch) {
    const Raster& own = raster();
    // A zoom changes the raster's step, but not its tiles.
    if (layout_.update({own.width, own.height})) {
        tile_hashes_.assign(tile_hashes.size(), 0);
        line_hashes_.assign(tile_hashes.size(), std::nullopt);
        blurred_.assign(tile_hashes.size(), {});
        blurred_hashes_.assign(tile_hashes.size(), 0);
    }
    const Source sharp = [&](int tile) {
        return tile_hashes[tile] != 0 ? source(tile) : std::span(nothing).first(channels);
    };
    const std::vector<ChangedPixels> changed = find_changes(tile_hashes, sharp);
    const uint64_t plan_hash = hash_of(plans_.version(), retouch.version);
    const bool new_plan = std::exchange(blurred_plan_, plan_hash) != plan_hash;
    const uint64_t stamp = hash_of(next_version());
    const int columns = tiles_over(own.width);
    tbb::enumerable_thread_specific<Worker> workers(own, channels, sharp);
    tbb::parallel_for(0, static_cast<int>(blurred_hashes_.size()), [&](int index) {
        const int left = index % columns * tile_size;
        const int top = index / columns * tile_size;
        const int cell = plan_->cells[top / cell_size * plan_->cell_columns + left / cell_size];
        bool any = false;
        bool stale = new_plan || blurred_hashes_[index] == 0;
        if (cell >= 0) {
            const int reach = Worker::reach_of(*plan_->taps[cell], retouch);
            each_tile_round(own, left, top, tile_size, [&](int tile, int x, int y) {
                any = any || tile_hashes[tile] != 0;
                stale = stale || (reaches(changed[tile].columns, x, left, reach) &&
                                  reaches(changed[tile].rows, y, top, reach));
            });
        }
        if (any && !stale) return;
        blurred_hashes_[index] = any ? stamp : 0;
        blurred_[index].resize(any ? channels : 0);
        if (any) workers.local().blur(left, top, *plan_->taps[cell], retouch, blurred_[index]);
    });
}

const TilePlane& BlurredLevel::blurred(int tile, size_t channel) const {
    return blurred_hashes_[tile] != 0 ? blurred_[tile][channel] : nothing[channel];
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
    const int columns = tiles_over(raster().width);
    const Vec2 first = place_of(left, top);
    // The spline reads one pixel before the first.
    const Eigen::Vector2i corner = (first.cast<int>().array() - (level_ > 0 ? 1 : 0)) / tile_size;
    const int tile = corner.y() * columns + corner.x();
    if (level_ == 0) {
        for (size_t c = 0; c < channels.size(); ++c) channels[c] = blurred(tile, c);
        return;
    }
    std::array<std::array<const TilePlane*, 4>, most_channels> squares{};
    for (size_t c = 0; c < channels.size(); ++c) {
        squares[c] = {&blurred(tile, c), &blurred(tile + 1, c), &blurred(tile + columns, c),
                      &blurred(tile + columns + 1, c)};
    }
    HWY_DYNAMIC_DISPATCH(magnify_tile)
    (squares, first - corner.cast<double>() * tile_size, std::ldexp(1.0F, -level_), channels);
}

}  // namespace rainshot
#endif
