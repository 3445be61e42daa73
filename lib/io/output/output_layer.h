#pragma once

#include <optional>

#include "base/image/frame.h"
#include "io/color/layer.h"
#include "io/output/output_settings.h"

namespace rainshot {

/// What one output shows of each frame: its picture, or one pass.
struct OutputLayer {
    std::optional<Pass> pass;
    OutputSettings settings;
    RowTransform view;  ///< For light. Empty for the sRGB curve.

    PassInfo::Holds holds() const { return pass ? info_of(*pass).holds : PassInfo::Holds::light; }
    /// In the order of their channels.
    std::vector<const Plane*> planes(const Frame& frame) const;

    // For a display format.
    Layer layer(const Frame& frame) const;
    Look look(const Frame& frame) const;
    /// Grey or colour, and any alpha.
    int channels(const Layer& layer) const;
    /// For a format that offers 8 or 16.
    int bits() const;
    bool is_srgb() const { return holds() == PassInfo::Holds::light && !view; }
};

std::vector<const Plane*> planes_of(const Frame& frame, Pass pass);

}  // namespace rainshot
