#pragma once

#include <atomic>

namespace rainshot {

/// Set where rainshot runs inside another's program, such as Python. The libraries' settings for
/// the whole process are then left as they are.
inline std::atomic<bool> is_guest = false;

}  // namespace rainshot
