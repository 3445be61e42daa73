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
    /// The largest mip level with no more texels than this.
    const Image& level_within(int texels) const;
    /// The smallest mip level whose texels are squares of whole texels, at most `size` of them
    /// wide.
    const Image& exactly_reduced(double size) const;
    bool hdr() const { return hdr_; }
    bool panorama() const { return panorama_; }
    /// Whether any of its colours lies outside Rec.709, and so has a negative channel.
    bool wide_gamut() const { return wide_gamut_; }
    const Metadata& metadata() const { return metadata_; }

    Rgb nearest(const Vec2f& place) const;
    /// Bilinear, from one mip level. `wrap` joins its left and right edges.
    Rgb sample(const Vec2f& place, int level, bool wrap) const;
    /// Between two mip levels.
    Rgb trilinear(const Vec2f& place, float level, bool wrap = false) const;
    /// Adds the same, times `weight`, to a tile's width of pixels from (left, y). Their places
    /// follow a parabola through the three given, to just short of the last, and keep clear of the
    /// edges.
    void add_run(const std::array<Vec2f, 3>& places, float level, float weight, Image& sums,
                 int left, int y) const;

private:
    std::vector<Image> levels_;
    bool hdr_;
    bool panorama_;
    bool wide_gamut_ = false;
    Metadata metadata_;
};

}  // namespace rainshot
