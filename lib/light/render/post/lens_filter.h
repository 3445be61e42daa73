#pragma once

#include <array>
#include <span>
#include <vector>

#include "light/render/post/effects.h"
#include "light/render/post/veil.h"

namespace rainshot {

/// Applies all the `Flaws` in one pass. Softness, fringes and the vignette are each the product of
/// a part that depends on the column and a part that depends on the row.
struct LensFilter {
    struct Inputs {
        Flaws flaws;
        int width, height;

        LensFilter make() const;
        bool operator==(const Inputs&) const = default;
    };

    /// For each pixel along one side, the weights of those within `reach` of it.
    struct Spread {
        int reach = 0;
        Plane weights;  ///< A row for each tap.
    };
    struct Side {
        std::array<Spread, 3> channels;
        Plane gain;  ///< One row.
    };

    /// Few enough tiles at a time that their rows stay in the cache between the two filters.
    static constexpr size_t most_filtered = 16;

    Side across, down;
    float glare;

    /// How far a pixel's light can move.
    int reach() const;
    /// Fills some `columns` of one row of tiles. There must be a `veil` if there is glare.
    void apply(const Image& picture, const Veil* veil, int row, std::span<const int> columns,
               Image& result) const;
};

}  // namespace rainshot
