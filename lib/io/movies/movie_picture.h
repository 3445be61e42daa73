#pragma once

#include <optional>

#include "io/movies/codecs.h"

namespace rainshot {

/// The current frame of a movie, as its codec takes it: YUV planes, or one plane of BGRA.
class MoviePicture {
public:
    MoviePicture(const CodecInfo& codec, int width, int height);

    /// A frame that is larger than the picture is squeezed into it.
    void update(const Frame& frame, const OutputLayer& output_layer);

    std::array<int, 2> size() const { return {width_, height_}; }
    const std::vector<BytePlane>& planes() const { return yuv_ ? yuv_->planes() : bgra_; }
    /// Lets the caller load a picture that was converted earlier.
    std::vector<BytePlane>& planes_to_fill() { return yuv_ ? yuv_->planes_to_fill() : bgra_; }

    /// Points `frame` at the picture. libavcodec copies a frame that has no buffers, so an encoder
    /// that takes its own copy at once is given buffers that own nothing.
    void lend_to(AVFrame& frame) const;

private:
    void convert(const RgbaView& rgba, std::span<const uint64_t> tile_hashes,
                 const DisplayTransform& transform);

    const CodecInfo& codec_;
    int width_;
    int height_;
    std::optional<YuvPicture> yuv_;
    std::vector<BytePlane> bgra_;
};

}  // namespace rainshot
