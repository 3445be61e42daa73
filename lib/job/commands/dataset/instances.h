#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "base/image/image.h"

namespace rainshot {

/// The pixels that one body of water has.
struct Instance {
    uint32_t id = 0;
    int area = 0;
    std::array<int, 4> box{};  ///< Left, top, width and height.
    std::string counts{};      ///< As COCO compresses run lengths.
};

/// Each pixel whose mask is not 0 in 8 bits belongs to the instance of its id. They ascend by id.
std::vector<Instance> instances_in(const Plane& ids, const Plane& mask);

}  // namespace rainshot
