#include "surface/groups.h"

#include <algorithm>
#include <tuple>

namespace rainshot {

size_t Groups::leader_of(size_t index) {
    for (; entries_[index].leader != index; index = entries_[index].leader)
        entries_[index].leader = entries_[entries_[index].leader].leader;
    return index;
}

// The sweep from left to right matters where a tile of a tiny frame holds a whole pane.
void Groups::join_touching() {
    for (size_t i = 0; i < entries_.size(); ++i) entries_[i].leader = i;
    for (size_t i = 0; i < entries_.size(); ++i) {
        const Piece& piece = *entries_[i].piece;
        for (size_t j = i + 1; j < entries_.size() && entries_[j].left <= piece.bounds.high.x();
             ++j) {
            const auto [first, second] = std::minmax({leader_of(i), leader_of(j)});
            const Piece& other = *entries_[j].piece;
            if (first != second && piece.bounds.meets(other.bounds) &&
                piece.hull.touches(other.hull))
                entries_[second].leader = first;
        }
    }
    for (size_t i = 0; i < entries_.size(); ++i) entries_[i].leader = leader_of(i);
}

void Groups::assign(std::span<const Piece> pieces, std::span<const uint32_t> chosen) {
    entries_.clear();
    for (const uint32_t index : chosen) {
        const Piece& piece = pieces[index];
        entries_.push_back({piece.bounds.low.x(), piece.id, piece.order, 0, &piece});
    }
    std::ranges::sort(entries_, {},
                      [](const Entry& e) { return std::tuple(e.left, e.id, e.order); });
    join_touching();
    std::ranges::sort(entries_, {},
                      [](const Entry& e) { return std::tuple(e.leader, e.id, e.order); });

    members_.clear();
    ends_.clear();
    for (size_t i = 0; i < entries_.size(); ++i) {
        members_.push_back(entries_[i].piece);
        if (i + 1 == entries_.size() || entries_[i + 1].leader != entries_[i].leader)
            ends_.push_back(i + 1);
    }
}

}  // namespace rainshot
