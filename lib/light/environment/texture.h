#pragma once

#include <vector>

#include "base/core/vector.h"
#include "base/image/image.h"

namespace rainshot {

/// A picture and its mip levels. Coordinates run 0..1 from its top left.
class Texture {
public:
    explicit Texture(Picture picture);

    int width() const { return levels_.front().width(); }
    int height() const { return levels_.front().height(); }
    const Image& image() const { return levels_.front(); }
    bool hdr() const { return hdr_; }

    Rgb nearest(const Vec2f& place) const;
    /// Bilinear, from one mip level. `wrap` joins its left and right edges.
    Rgb sample(const Vec2f& place, int level, bool wrap) const;
    /// Between two mip levels.
    Rgb trilinear(const Vec2f& place, float level) const;

private:
    std::vector<Image> levels_;
    bool hdr_;
};

}  // namespace rainshot
