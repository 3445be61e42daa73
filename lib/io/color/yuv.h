#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "io/color/display_transform.h"

namespace rainshot {

struct YuvFormat {
    int bits = 8;  ///< More than 8 take two bytes a sample.
    /// The pixels that one chroma sample covers: 1 or 2 each way.
    int chroma_width = 2;
    int chroma_height = 2;
    bool alpha = false;
};

struct BytePlane {
    ptrdiff_t stride = 0;
    std::vector<uint8_t> samples;

    uint8_t* row(int y) { return samples.data() + y * stride; }
    const uint8_t* row(int y) const { return samples.data() + y * stride; }
};

/// Y, Cb, Cr and any alpha, padded to whole tiles.
using YuvPlanes = std::vector<BytePlane>;

/// The colour differences under the chroma sample on a tile's left edge. That sample reaches into
/// the tile before, so with these kept either tile can be converted without the other.
struct ChromaSeam {
    float before = 0;
    float first = 0;
    float second = 0;
};

/// For Cb and for Cr, by row of chroma and then by column of tiles.
using ChromaSeams = std::array<std::vector<ChromaSeam>, 2>;

/// The current frame of a movie, with the BT.709 matrix and limited range. Subsampled chroma is
/// co-sited with the even columns, and in 4:2:0 lies midway between two rows, which is what players
/// assume. Alpha is straight and has the full range.
class YuvPicture {
public:
    /// The size is a whole number of chroma samples.
    YuvPicture(int width, int height, YuvFormat format = {});

    /// Converts the tiles of `rgba` whose `tile_hashes` (see Frame) are not those of the last
    /// update. Of the transform, only `roll_off` may change between updates.
    void update(const RgbaView& rgba, std::span<const uint64_t> tile_hashes,
                const DisplayTransform& transform);

    const YuvPlanes& planes() const { return planes_; }
    /// Lets the caller load a picture that was converted earlier. The next update converts it all.
    YuvPlanes& planes_to_fill() {
        tile_hashes_.clear();
        return planes_;
    }

private:
    YuvFormat format_;
    YuvPlanes planes_;
    ChromaSeams seams_;
    std::vector<uint64_t> tile_hashes_;
    bool roll_off_ = false;
};

}  // namespace rainshot
