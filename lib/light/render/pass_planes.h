#pragma once

#include <array>
#include <span>

#include "base/image/frame.h"

namespace rainshot {

/// The planes of each pass of a frame; none for a pass that is not wanted.
class PassPlanes {
public:
    explicit PassPlanes(Frame& frame) {
        for (PassImage& image : frame.passes)
            planes_[static_cast<size_t>(image.pass)] = image.planes;
        // The STMap is made from the mask. If that is not wanted, it waits in the map's own B.
        const std::span<Plane> map = (*this)[Pass::stmap];
        if ((*this)[Pass::mask].empty() && !map.empty())
            planes_[static_cast<size_t>(Pass::mask)] = map.last(1);
    }
    std::span<Plane> operator[](Pass pass) const { return planes_[static_cast<size_t>(pass)]; }

private:
    std::array<std::span<Plane>, pass_table.size()> planes_;
};

}  // namespace rainshot
