#pragma once

#include <vector>

#include "base/image/image.h"
#include "io/color/colour_space.h"

// From stored values to linear light: the steps that stills and movies have in common.
namespace rainshot {

/// A lookup table of a space's transfer curves: finite light for each code value from
/// 0 to `white`.
class TransferLut {
public:
    TransferLut() = default;
    TransferLut(const ColourSpace& space, int white);

    const float* of(int channel) const { return tables_[channel % tables_.size()].data(); }

private:
    /// Channels with equal curves use a single table, which fits the CPU cache better.
    std::vector<std::vector<float>> tables_;
};

/// Makes light finite.
void sanitise(float* light, int count);

void transform_row(ColourSpace::Matrix matrix, std::array<float*, 3> rows, int width);

bool is_opaque(const Plane& alpha);

/// Takes an image that has been through the curves of `space` to finite Rec.709, and
/// composites it over black if `alpha` is given.
void finish_colour(Image& image, const ColourSpace& space, const Plane* alpha);

}  // namespace rainshot
