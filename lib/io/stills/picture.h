#pragma once

#include <filesystem>

#include "base/image/frame.h"
#include "io/color/colour_space.h"

namespace rainshot {

/// A picture file as finite, linear Rec.709 light, upright and over black. `space` overrides what
/// the file declares. Thread-safe. Throws an Error that names the file.
Picture read_picture(const std::filesystem::path& file,
                     const std::optional<ColourSpace>& space = {});

/// The same as a frame to encode. It rolls off as it was rendered to, if it is one of our EXRs,
/// and otherwise when it is HDR.
Frame read_frame(const std::filesystem::path& file, int number);

}  // namespace rainshot
