#pragma once

#include <Eigen/Core>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "base/image/taps.h"

namespace rainshot {

/// A few pixels of an image, sorted into the cells of a KernelGrid.
struct SparseImage {
    struct Pixel {
        Eigen::Array4f colour;
        int x, y;  ///< In its cell.
    };

    int columns = 0;
    std::vector<std::vector<Pixel>> cells;
};

/// Parts `image` into `rest` and the result, which takes from the pixels that are above `ceiling`:
/// at first a little, so that nothing pops, and nearly all of one that is twice as bright.
SparseImage excess_over(const Plane& ceiling, const Image& image, Image& rest);

/// Convolves a SparseImage, at a cost for each pixel that it has. Its kernels are found at the
/// corners of cells, once a pixel there needs them, and are blended between those.
class Splatter {
public:
    using KernelAt = std::function<Kernel(int x, int y)>;

    /// Unless it is `varying`, the kernel at (0, 0) serves everywhere. All have one width.
    Splatter(int width, int height, KernelAt kernel_at, bool varying);

    /// `sums` lies `inset` pixels within each edge of the image.
    void add(const SparseImage& image, int inset, Image& sums) const;

private:
    template <class T>
    struct Lazy {
        std::once_flag made;
        std::optional<T> value;
    };

    const Kernel& kernel_of(int column, int row) const;
    const Taps& taps_of(int column, int row) const;

    KernelAt kernel_at_;
    bool varying_;
    int columns_;
    mutable std::vector<Lazy<Kernel>> corners_;
    mutable std::vector<Lazy<Taps>> cells_;
};

}  // namespace rainshot
