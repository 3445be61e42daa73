#pragma once

#include <cstdint>
#include <vector>

#include "base/core/vector.h"
#include "base/image/image.h"

namespace rainshot {

/// A picture that can be sampled at any coarseness. Coordinates run 0..1 from its top left.
class Texture {
public:
    /// `identity` differs between different pictures.
    Texture(Picture picture, uint64_t identity);

    int width() const { return levels_.front().width(); }
    int height() const { return levels_.front().height(); }
    const Image& image() const { return levels_.front(); }
    bool hdr() const { return hdr_; }
    uint64_t identity() const { return identity_; }

    Rgb nearest(const Vec2f& place) const;
    /// Bilinear, from the picture halved `level` times. `wrap` joins its left and right edges.
    Rgb sample(const Vec2f& place, int level, bool wrap) const;
    /// Between two levels.
    Rgb blurred(const Vec2f& place, float level) const;

private:
    std::vector<Image> levels_;
    bool hdr_;
    uint64_t identity_;
};

}  // namespace rainshot
