#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rainshot {

/// Frame numbers, ascending and without repeats.
using FrameList = std::vector<int>;

inline constexpr int max_frame_number = 10'000'000;
inline constexpr int max_frame_count = 1'000'000;

/// Reads "1-48,60". Throws Error.
FrameList parse_frame_list(std::string_view text);

/// The shortest text that `parse_frame_list` reads back.
std::string frame_list_text(const FrameList& frames);

}  // namespace rainshot
