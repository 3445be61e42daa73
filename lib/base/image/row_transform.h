#pragma once

#include <array>
#include <functional>

namespace rainshot {

/// Changes the colour of `count` pixels in place, each on its own. Safe on any thread.
using RowTransform = std::function<void(const std::array<float*, 3>& rgb, int count)>;

}  // namespace rainshot
