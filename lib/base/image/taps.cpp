#include "base/image/taps.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <span>

#include "base/core/units.h"

namespace rainshot {

Taps::Taps(const std::array<const Kernel*, 4>& kernels, int block_size)
    : varying(kernels[0] != kernels[3]) {
    for (const Kernel* kernel : kernels) half_width = std::max(half_width, kernel->half_width);
    stride = Block{.half_width = half_width, .size = block_size}.stride();
    // Each kernel's changes ascend by column and then by row, so this merges four sorted lists.
    std::array<std::span<const Kernel::Change>, 4> rest;
    for (size_t i = 0; i < rest.size(); ++i) rest[i] = kernels[i]->changes;
    const size_t likely = kernels[0]->changes.size();
    offsets.reserve(likely);
    for (std::vector<double>& weights : corners) weights.reserve(2 * likely);
    const int rows = 2 * half_width + 2;
    const auto next_place = [&](size_t i) {
        return rest[i].empty() ? INT_MAX
                               : (rest[i][0].x + half_width) * rows + rest[i][0].y + half_width;
    };
    for (;;) {
        int place = std::min({next_place(0), next_place(1), next_place(2), next_place(3)});
        if (place == INT_MAX) break;
        if (place % rows == rows - 1) --place;  // A pair must not reach past the totals.
        offsets.push_back(place % rows * stride + place / rows);
        for (size_t i = 0; i < rest.size(); ++i) {
            for (const int wanted : {place, place + 1}) {
                const bool changes = next_place(i) == wanted;
                corners[i].push_back(changes ? rest[i][0].fall : 0);
                rest[i] = rest[i].subspan(changes ? 1 : 0);
            }
        }
    }
    for (const Kernel::Change& change : kernels[0]->changes) norm += square(change.fall);
    norm = std::sqrt(norm);
}

}  // namespace rainshot
