#include "surface/groups.h"

#include <algorithm>

namespace rainshot {

void Groups::assign(std::span<const Piece> pieces, std::span<const uint32_t> chosen) {
    members_.clear();
    ends_.clear();
    for (const uint32_t index : chosen) members_.push_back(&pieces[index]);
    const auto rank = [](const Piece* piece) { return std::pair(piece->id, piece->order); };
    std::ranges::sort(members_, {}, rank);

    for (auto start = members_.begin(); start != members_.end();) {
        auto end = start + 1;
        for (auto member = start; member != end; ++member) {
            end = std::partition(end, members_.end(), [&](const Piece* other) {
                return (*member)->bounds.meets(other->bounds) &&
                       (*member)->hull.touches(other->hull);
            });
        }
        std::ranges::sort(start, end, {}, rank);
        ends_.push_back(end - members_.begin());
        start = end;
    }
}

}  // namespace rainshot
