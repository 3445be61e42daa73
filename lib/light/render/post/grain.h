#pragma once

#include <array>
#include <cstdint>

#include "base/image/image.h"

namespace rainshot {

/// A sensor's noise. It is the sum of two fixed patterns that repeat at different lengths, and each
/// frame moves both to random places.
struct Grain {
    struct Inputs {
        double scale;  ///< From 1080p.

        Grain make() const;
        bool operator==(const Inputs&) const = default;
    };

    /// At a strength of 1 and at 1080p, light x gets a variance of shot_noise x + read_noise.
    static constexpr float shot_noise = 2e-4F;
    static constexpr float read_noise = 2e-7F;

    /// Each is a square, and then a tile's width of its left side again.
    std::array<Image, 2> patterns;

    /// Where each pattern lies in one frame.
    using Offsets = std::array<std::array<int, 2>, 2>;
    Offsets offsets_for(uint64_t key) const;

    /// `result` has the size of `picture`.
    void apply(const Image& picture, double strength, uint64_t key, Image& result) const;
};

}  // namespace rainshot
