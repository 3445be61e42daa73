#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "base/core/curve.h"

namespace rainshot {

/// Four corners that a tracker followed. Frames that it lacks lie on straight lines between others.
struct CornerTrack {
    CornerCurves corners;
    std::map<int, int> lines;  ///< Of the file, by frame.
};

/// Reads rows of frame,x1,y1,x2,y2,x3,y3,x4,y4, as trackers or spreadsheets save them. A header
/// with those names may put them in any order. Throws Error.
CornerTrack read_corner_track(const std::filesystem::path& file);
/// The same from plain text. Errors are located in `source`.
CornerTrack parse_corner_track(std::string_view text, const std::string& source);

}  // namespace rainshot
