#pragma once

#include "base/core/grid.h"
#include "base/image/picture_source.h"

namespace rainshot {

/// A picture laid on the pane so that it covers `area`, as a plate covers the frame. Its values
/// are those that a painter saw: mid-grey is a half.
struct MatteOnPane {
    SourceFrame source;
    Box area;

    Matte make() const;
    bool operator==(const MatteOnPane&) const = default;
};

}  // namespace rainshot
