#pragma once

#include <cmath>
#include <functional>
#include <utility>
#include <vector>

namespace rainshot {

/// Where a line crosses a shape. It misses if `high` is not above `low`.
struct Chord {
    double low, high;
};

/// Weights over the pixels within `half_width` of a centre, which sum to 1. They are kept as the
/// places where they change down each column, so a shape that is flat inside costs only its
/// outline.
struct Kernel {
    struct Change {
        int x, y;
        double fall;  ///< From the pixel above to this one.
    };

    int half_width = 0;
    std::vector<Change> changes{{0, 0, -1}, {0, 1, 1}};

    /// `weight(x, y)`, normalised.
    static Kernel of(int half_width, const std::function<double(int, int)>& weight);
    /// Each pixel counts by how much of it each shape covers, judged by `slices` chords to a
    /// column, times that shape's weight. For each x, the shapes are asked in order.
    static Kernel of_shapes(double radius, int slices, const std::vector<double>& weights,
                            const std::function<Chord(size_t shape, double x)>& chord);
    static int half_width_of(double radius) { return static_cast<int>(std::ceil(radius - 0.5)); }

    /// `a` and `b` with the weights 1 - t and t.
    static Kernel blend(const Kernel& a, const Kernel& b, double t);

    static Kernel disc(double radius);
    static Kernel gaussian(double sigma);
};

/// A kernel that changes slowly over a picture, but keeps its width. It is found at the corners of
/// square cells, and blended between them.
struct KernelGrid {
    static constexpr int cell_size = 32;
    static constexpr int cells_over(int pixels) { return (pixels + cell_size - 1) / cell_size; }

    /// The same everywhere.
    explicit KernelGrid(Kernel kernel) : corners{std::move(kernel)} {}
    KernelGrid(int width, int height, const std::function<Kernel(int x, int y)>& kernel_at);

    int columns = 1;
    std::vector<Kernel> corners;
};

}  // namespace rainshot
