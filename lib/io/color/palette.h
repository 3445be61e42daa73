#pragma once

#include <Eigen/Core>
#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

namespace rainshot {

using Rgb8 = std::array<uint8_t, 3>;

/// The colours of any number of pictures, in a fixed amount of memory.
class ColourHistogram {
public:
    struct Cell {
        uint64_t count = 0;
        std::array<uint64_t, 3> sum{};
    };

    void add(std::span<const Rgb8> pixels);
    const std::vector<Cell>& cells() const { return cells_; }

private:
    static constexpr int levels = 64;  ///< Of each channel.
    std::vector<Cell> cells_ = std::vector<Cell>(size_t{levels} * levels * levels);
};

/// Up to 255 colours that stand for those of a histogram, from dark to light.
class Palette {
public:
    /// Splits the colours into clusters, and improves those by k-means. The histogram is not empty.
    explicit Palette(const ColourHistogram& histogram);

    const std::vector<Rgb8>& colours() const { return colours_; }

    /// Gives an index to each pixel from (x, y) rightwards, so that an area's mean is its true
    /// colour. An index depends on that pixel's colour and place alone, so unlike error diffusion
    /// this stays still where the picture does. Thread-safe.
    void dither(std::span<const Rgb8> pixels, int x, int y, uint8_t* indices);

private:
    uint8_t nearest(const std::array<int, 3>& colour);

    std::vector<Rgb8> colours_;
    std::vector<Eigen::Vector3f> points_;  ///< The same, scaled for measuring distances.
    /// By colour, in steps of two: one more than the nearest index, or 0 until that is needed.
    std::vector<std::atomic<uint8_t>> nearest_;
};

}  // namespace rainshot
