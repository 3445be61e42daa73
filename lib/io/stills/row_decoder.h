#pragma once

#include "io/color/linearise.h"
#include "io/stills/picture_layout.h"

namespace rainshot {

/// Takes a picture file's interleaved samples through the curves of a colour space, into planes.
class RowDecoder {
public:
    /// Both must outlive it.
    RowDecoder(const PictureLayout& layout, const ColourSpace& space);

    /// The light is finite. It is premultiplied only if it was stored so in floats. `alpha` is null
    /// if the layout has none.
    void operator()(const void* samples, int pixels, const std::array<float*, 3>& rgb,
                    float* alpha) const;

private:
    const PictureLayout& layout_;
    const ColourSpace& space_;
    TransferLut lut_;  ///< Empty for float samples.
};

}  // namespace rainshot
