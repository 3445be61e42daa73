#pragma once

#include <optional>

#include "base/image/frame.h"
#include "io/color/display_transform.h"
#include "io/output/output_settings.h"

namespace rainshot {

/// What one output shows of each frame: its picture, or one pass.
struct OutputLayer {
    std::optional<Pass> pass;
    OutputSettings settings;
    RowTransform view;  ///< The OpenColorIO view for light. Empty for the sRGB curve.

    PassInfo::Holds holds() const { return pass ? info_of(*pass).holds : PassInfo::Holds::light; }
    /// In the order of their channels.
    std::vector<const Plane*> planes(const Frame& frame) const;

    // These four serve the formats that hold display values.
    RgbaView rgba(const Frame& frame) const;
    DisplayTransform display_transform(const Frame& frame) const;
    /// One for grey or three for colour, and one more for any alpha.
    int channels(const RgbaView& rgba) const;
    /// The bits per channel, in a format that offers both 8 and 16.
    int bits() const;
    bool is_srgb() const { return holds() == PassInfo::Holds::light && !view; }
};

std::vector<const Plane*> planes_of(const Frame& frame, Pass pass);

}  // namespace rainshot
