#include "surface/groups.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace rainshot {
namespace {

/// For each of `pieces`, which ascend by their left edges, the first that it is joined to. The
/// sweep matters where a tile of a tiny frame holds a whole pane.
std::vector<size_t> leaders_of(std::span<const Piece* const> pieces) {
    std::vector<size_t> leaders(pieces.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader = [&](size_t i) {
        for (; leaders[i] != i; i = leaders[i]) leaders[i] = leaders[leaders[i]];
        return i;
    };
    for (size_t i = 0; i < pieces.size(); ++i) {
        const Piece& piece = *pieces[i];
        for (size_t j = i + 1; j < pieces.size(); ++j) {
            const Piece& other = *pieces[j];
            if (other.bounds.low.x() > piece.bounds.high.x()) break;
            if (!piece.bounds.meets(other.bounds)) continue;
            const auto [first, second] = std::minmax({leader(i), leader(j)});
            if (first != second && piece.hull.touches(other.hull)) leaders[second] = first;
        }
    }
    for (size_t i = 0; i < pieces.size(); ++i) leaders[i] = leader(i);
    return leaders;
}

}  // namespace

void Groups::assign(std::span<const Piece> pieces, std::span<const uint32_t> chosen) {
    members_.clear();
    ends_.clear();
    for (const uint32_t index : chosen) members_.push_back(&pieces[index]);
    std::ranges::sort(members_, {}, [](const Piece* piece) {
        return std::tuple(piece->bounds.low.x(), piece->id, piece->order);
    });

    std::vector<std::pair<size_t, const Piece*>> led;
    led.reserve(members_.size());
    for (const size_t leader : leaders_of(members_)) led.emplace_back(leader, members_[led.size()]);
    std::ranges::sort(led, {}, [](const auto& entry) {
        return std::tuple(entry.first, entry.second->id, entry.second->order);
    });
    for (size_t i = 0; i < led.size(); ++i) {
        members_[i] = led[i].second;
        if (i + 1 == led.size() || led[i + 1].first != led[i].first) ends_.push_back(i + 1);
    }
}

}  // namespace rainshot
