#include "io/movies/movie_picture.h"

#include <algorithm>

#include "base/image/resample.h"
#include "io/color/rgb.h"

namespace rainshot {

MoviePicture::MoviePicture(const CodecInfo& codec, int width, int height)
    : codec_(codec), width_(width), height_(height) {
    if (!codec.is_yuv()) {
        const ptrdiff_t stride = ptrdiff_t{4} * width;
        bgra_.push_back({stride, std::vector<uint8_t>(stride * height)});
    } else {
        yuv_.emplace(width, height, codec.format);
    }
}

void MoviePicture::update(const Frame& frame, const OutputLayer& output_layer) {
    RgbaView rgba = output_layer.rgba(frame);
    const DisplayTransform transform = output_layer.display_transform(frame);
    if (rgba.width() == width_ && rgba.height() == height_) {
        // Tile hashes cover only the picture, so a pass is converted whole.
        convert(rgba, output_layer.pass ? std::span<const uint64_t>() : frame.tile_hashes,
                transform);
        return;
    }
    std::array<Plane, 4> squeezed;
    for (size_t c = 0; c < squeezed.size(); ++c) {
        const Plane*& plane = c < 3 ? rgba.rgb[c] : rgba.alpha;
        if (plane == nullptr) continue;
        squeezed[c] = reduced(*plane, width_, height_);
        plane = &squeezed[c];
    }
    convert(rgba, {}, transform);
}

void MoviePicture::convert(const RgbaView& rgba, std::span<const uint64_t> tile_hashes,
                           const DisplayTransform& transform) {
    if (yuv_) {
        yuv_->update(rgba, tile_hashes, transform);
        return;
    }
    const auto rgb = to_rgb8(codec_.format.alpha ? rgba : rgba.over_black(), transform);
    for (int y = 0; y < height_; ++y) {
        const uint8_t* in = &rgb.samples[y * rgb.stride];
        uint8_t* out = bgra_[0].row(y);
        for (int x = 0; x < width_; ++x, in += rgb.channels, out += 4) {
            std::reverse_copy(in, in + 3, out);
            out[3] = rgb.channels == 4 ? in[3] : 255;
        }
    }
}

void MoviePicture::lend_to(AVFrame& frame) const {
    frame.width = width_;
    frame.height = height_;
    frame.format = codec_.pixels;
    for (size_t i = 0; i < planes().size(); ++i) {
        const BytePlane& plane = planes()[i];
        frame.data[i] = const_cast<uint8_t*>(plane.row(0));
        frame.linesize[i] = static_cast<int>(plane.stride);
        if (codec_.keeps_pictures) continue;
        frame.buf[i] = allocated(av_buffer_create(
            frame.data[i], plane.samples.size(), [](void*, uint8_t*) {}, nullptr,
            AV_BUFFER_FLAG_READONLY));
    }
}

}  // namespace rainshot
