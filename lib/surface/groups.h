#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "surface/piece.h"

namespace rainshot {

/// Pieces that touch, and so make one surface.
using Group = std::span<const Piece* const>;

/// Whether any of it is a runner or a stream, and so is likely to change by the next frame.
inline bool is_running(Group group) {
    return std::ranges::any_of(group, [](const Piece* piece) {
        return std::holds_alternative<Rod>(piece->shape) || !piece->velocity.isZero(0);
    });
}

/// Sorts the pieces round some place into groups.
class Groups {
public:
    void assign(std::span<const Piece> pieces, std::span<const uint32_t> chosen);

    size_t size() const { return ends_.size(); }
    Group operator[](size_t index) const {
        const size_t start = index == 0 ? 0 : ends_[index - 1];
        return {members_.data() + start, ends_[index] - start};
    }

private:
    std::vector<const Piece*> members_;
    std::vector<size_t> ends_;
};

}  // namespace rainshot
