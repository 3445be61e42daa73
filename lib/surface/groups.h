#pragma once

#include <span>
#include <vector>

#include "surface/piece.h"

namespace rainshot {

/// Pieces that touch, and so make one surface.
using Group = std::span<const Piece* const>;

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
