#include "water/surface/groups.h"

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
        const Primitive& primitive = *entries_[i].primitive;
        for (size_t j = i + 1; j < entries_.size() && entries_[j].left <= primitive.bounds.high.x();
             ++j) {
            const auto [first, second] = std::minmax({leader_of(i), leader_of(j)});
            const Primitive& other = *entries_[j].primitive;
            if (first != second && primitive.bounds.meets(other.bounds) &&
                primitive.hull.touches(other.hull))
                entries_[second].leader = first;
        }
    }
    for (size_t i = 0; i < entries_.size(); ++i) entries_[i].leader = leader_of(i);
}

void Groups::assign(std::span<const Primitive> primitives, std::span<const uint32_t> chosen) {
    entries_.clear();
    for (const uint32_t index : chosen) {
        const Primitive& primitive = primitives[index];
        entries_.push_back({primitive.bounds.low.x(), primitive.id, primitive.hash,
                            !primitive.flows, 0, &primitive});
    }
    std::ranges::sort(entries_, {},
                      [](const Entry& e) { return std::tuple(e.left, e.id, e.hash); });
    join_touching();
    std::ranges::sort(entries_, {},
                      [](const Entry& e) { return std::tuple(e.leader, e.rests, e.id, e.hash); });

    members_.clear();
    ends_.clear();
    for (size_t i = 0; i < entries_.size(); ++i) {
        members_.push_back(entries_[i].primitive);
        if (i + 1 == entries_.size() || entries_[i + 1].leader != entries_[i].leader)
            ends_.push_back(i + 1);
    }
}

}  // namespace rainshot
