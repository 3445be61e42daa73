// Each pixel adds only its kernel's changes down the columns, and running totals then fill it in.
#include "base/image/splat.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <span>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/image/splat.cpp"
#include <hwy/foreach_target.h>
// The order matters: this must follow foreach_target.h.
#include "base/simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {
namespace {

constexpr int cell_size = KernelGrid::cell_size;
/// The pixels of a square of this side share one blend of the cell's kernels.
constexpr int square_size = 8;

using Pixel = SparseImage::Pixel;

int square_of(const Pixel& pixel) {
    return pixel.y / square_size * cell_size + pixel.x / square_size;
}

/// The changes down the columns that one cell's pixels reach.
class CellChanges {
public:
    void add(std::span<const Pixel> pixels, const Taps& taps) {
        reach_ = taps.half_width;
        stride_ = taps.stride;
        // Vectors may overhang the first row and the last.
        storage_.resize(stride_ * (stride_ + 1) + 2L * tile_size, Eigen::Array4f::Zero());
        changes_ = &storage_[tile_size];
        low_ = Eigen::Array2i::Constant(cell_size);
        high_ = Eigen::Array2i::Zero();
        Eigen::Array4f total = Eigen::Array4f::Zero();
        for (size_t i = 0; i < pixels.size(); ++i) {
            const auto& [colour, x, y] = pixels[i];
            if (i == 0 || (taps.varying && square_of(pixels[i]) != square_of(pixels[i - 1])))
                blend(taps, x, y);
            // The taps are a gather's, so they run backwards from the far corner.
            splat_pixel(colour, taps.offsets,
                        &changes_[(y + 2 * reach_ + 1) * stride_ + x + 2 * reach_]);
            low_ = low_.min(Eigen::Array2i(x, y));
            high_ = high_.max(Eigen::Array2i(x, y));
            total += colour.abs();
        }
        noise_ = total * static_cast<float>(taps.norm * 0x1p-21);
    }

    /// Adds their running totals to `sums`, where the cell's corner is at (left, top), and leaves
    /// them at zero.
    void total_into(int left, int top, Image& sums) {
        const int first = std::max(low_.x(), reach_ - left);
        const int end = std::min(high_.x() + 2 * reach_ + 1, sums.width() + reach_ - left);
        const int rows = high_.y() + 2 * reach_ + 2;
        const int last_row = std::min(rows - 1, sums.height() + reach_ - top);
        // The vectors are those of the rows of `sums`, so none reaches into another row.
        for (int x = first - (left + first - reach_) % lanes; std::max(x, first) < end;
             x += lanes) {
            const V column = counting_from<V>(x);
            const Mask inside = hn::And(column > first - 0.5F, column < end - 0.5F);
            std::array<V, 3> totals{splat<V>(0), splat<V>(0), splat<V>(0)};
            for (int y = low_.y(); y < last_row; ++y) {
                std::array<V, 4> change;
                hn::LoadInterleaved4(Wide(), changes_[y * stride_ + x].data(), change[0], change[1],
                                     change[2], change[3]);
                for (int c = 0; c < 3; ++c) {
                    totals[c] = totals[c] + change[c];
                    if (top + y < reach_) continue;
                    float* out = sums[c].row(top + y - reach_) + left + x - reach_;
                    // Beyond a kernel the totals return to 0, but for rounding.
                    const Mask lit = hn::And(inside, hn::Abs(totals[c]) > noise_[c]);
                    hn::Store(hn::Load(Wide(), out) + hn::IfThenElseZero(lit, totals[c]), Wide(),
                              out);
                }
            }
        }
        for (int y = low_.y(); y < rows; ++y) {
            std::fill_n(&changes_[y * stride_ + low_.x()], high_.x() - low_.x() + 2 * reach_ + 1,
                        Eigen::Array4f::Zero());
        }
    }

private:
    void blend(const Taps& taps, int x, int y) {
        const auto middle = [](int place) {
            return (place - place % square_size + square_size / 2.0) / cell_size;
        };
        const double across = middle(x);
        const double down = middle(y);
        weights_.resize(2 * taps.offsets.size());
        for (size_t i = 0; i < weights_.size(); ++i) {
            const auto [left, right] = taps.at_sides(i, down);
            weights_[i] = static_cast<float>(left + across * (right - left));
        }
    }

    HWY_INLINE void splat_pixel(const Eigen::Array4f& light, std::span<const int32_t> offsets,
                                Eigen::Array4f* corner) const {
        // Copies, since a store could otherwise change them.
        const Eigen::Array4f colour = light * 1.0F;
        const float* weights = weights_.data();
        Eigen::Array4f* above = corner - stride_;
        for (size_t pair = 0; pair < offsets.size(); ++pair) {
            const ptrdiff_t offset = -offsets[pair];
            corner[offset] += colour * weights[2 * pair];
            above[offset] += colour * weights[2 * pair + 1];
        }
    }

    int reach_ = 0;
    ptrdiff_t stride_ = 0;
    Eigen::Array2i low_, high_;  ///< Of the pixels.
    Eigen::Array4f noise_;
    std::vector<float> weights_;
    std::vector<Eigen::Array4f> storage_;
    Eigen::Array4f* changes_ = nullptr;
};

}  // namespace

void splat_row(std::span<const std::vector<Pixel>> cells,
               const std::function<const Taps&(int column)>& taps_of, int left, int top,
               Image& sums) {
    CellChanges changes;
    for (int column = 0; std::cmp_less(column, cells.size()); ++column) {
        if (cells[column].empty()) continue;
        changes.add(cells[column], taps_of(column));
        changes.total_into(left + column * cell_size, top, sums);
    }
}

void take_excess(const Plane& ceiling, const Image& image, int top, Image& rest,
                 std::span<std::vector<Pixel>> cells) {
    for (int y = top; y < std::min(top + cell_size, image.height()); ++y) {
        const std::array in{image[0].row(y), image[1].row(y), image[2].row(y), ceiling.row(y)};
        const std::array out{rest[0].row(y), rest[1].row(y), rest[2].row(y)};
        for (int left = 0; left < image.width(); left += lanes) {
            const auto at = [&](int c) HWY_ATTR { return hn::Load(Wide(), in[c] + left); };
            const V most = hn::Max(hn::Max(at(0), at(1)), at(2));
            const V limit = at_least(at(3), 0);
            const Mask over = most > limit;
            const V kept = hn::IfThenElse(over, squared(squared(limit / most)), splat<V>(1));
            for (int c = 0; c < 3; ++c) hn::Store(at(c) * kept, Wide(), out[c] + left);
            if (hn::AllFalse(Wide(), over)) continue;
            for (int x = left; x < std::min(left + lanes, image.width()); ++x) {
                const Eigen::Array4f excess(in[0][x] - out[0][x], in[1][x] - out[1][x],
                                            in[2][x] - out[2][x], 0);
                if (!excess.isZero(0))
                    cells[x / cell_size].push_back({excess, x % cell_size, y - top});
            }
        }
    }
    for (std::vector<Pixel>& cell : cells) std::ranges::stable_sort(cell, {}, square_of);
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(splat_row);
HWY_EXPORT(take_excess);

SparseImage excess_over(const Plane& ceiling, const Image& image, Image& rest) {
    const int columns = KernelGrid::cells_over(image.width());
    const int rows = KernelGrid::cells_over(image.height());
    SparseImage excess{columns, std::vector<std::vector<SparseImage::Pixel>>(columns * rows)};
    rest = Image::unfilled(image.width(), image.height());
    tbb::parallel_for(0, rows, [&](int row) {
        HWY_DYNAMIC_DISPATCH(take_excess)
        (ceiling, image, row * KernelGrid::cell_size, rest,
         std::span(excess.cells).subspan(row * columns, columns));
    });
    return excess;
}

Splatter::Splatter(int width, int height, KernelAt kernel_at, bool varying)
    : kernel_at_(std::move(kernel_at)),
      varying_(varying),
      columns_(KernelGrid::cells_over(width)),
      corners_((columns_ + 1) * (KernelGrid::cells_over(height) + 1)),
      cells_(columns_ * KernelGrid::cells_over(height)) {}

const Kernel& Splatter::kernel_of(int column, int row) const {
    Lazy<Kernel>& corner = corners_[row * (columns_ + 1) + column];
    std::call_once(corner.made, [&] {
        corner.value = kernel_at_(column * KernelGrid::cell_size, row * KernelGrid::cell_size);
    });
    return *corner.value;
}

const Taps& Splatter::taps_of(int column, int row) const {
    Lazy<Taps>& cell = cells_[varying_ ? row * columns_ + column : 0];
    std::call_once(cell.made, [&] {
        const auto corner = [&](int right, int down) {
            return varying_ ? &kernel_of(column + right, row + down) : &kernel_of(0, 0);
        };
        cell.value.emplace(std::array{corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)},
                           KernelGrid::cell_size);
    });
    return *cell.value;
}

void Splatter::add(const SparseImage& image, int inset, Image& sums) const {
    const int rows = static_cast<int>(image.cells.size()) / image.columns;
    // Rows of cells this far apart reach no pixel in common. So each sum has one order.
    const int apart = 1 + KernelGrid::cells_over(2 * kernel_of(0, 0).half_width);
    for (int first = 0; first < apart; ++first) {
        tbb::parallel_for(first, rows, apart, [&](int row) {
            HWY_DYNAMIC_DISPATCH(splat_row)
            (
                std::span(image.cells).subspan(row * columns_, columns_),
                [&](int column) -> const Taps& { return taps_of(column, row); }, -inset,
                row* KernelGrid::cell_size - inset, sums);
        });
    }
}

}  // namespace rainshot
#endif
