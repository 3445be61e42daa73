#pragma once

#include <filesystem>

#include "io/color/yuv.h"
#include "io/files/seal.h"
#include "io/movies/libav.h"
#include "io/output/output_layer.h"
#include "io/output/sink.h"

namespace rainshot {

/// All that differs between the video codecs.
struct CodecInfo {
    std::string_view name;
    const char* encoder;
    AVPixelFormat pixels;  ///< Of a MoviePicture. For BGRA, `format` gives only the alpha.
    YuvFormat format;
    /// Sets quality, speed and threads. Returns libav's status.
    int (*tune)(AVCodecContext& encoder, const OutputSettings& settings,
                const Delivery& delivery) = nullptr;
    uint32_t tag = 0;  ///< The FourCC in the container, or 0 for libav's choice.
    int shortest_side = 1;
    bool keeps_pictures = false;  ///< The encoder still reads a picture after taking the next.
    SealPlace seal = SealPlace::movie_box;
    const CodecInfo* with_alpha = nullptr;  ///< A form of it for pictures that have alpha.

    bool is_yuv() const { return pixels != AV_PIX_FMT_BGRA; }
    bool takes_size(int width, int height) const;
};

/// How many 8-bit steps a pixel of a GIF or WebP may stray before it is drawn again.
int redraw_tolerance(const OutputSettings& settings);

/// The codec that the extension of `path` implies, or else that of the settings. Throws Error
/// unless it can hold this layer of `delivery`.
const CodecInfo& codec_for(const std::filesystem::path& path, const Delivery& delivery,
                           const OutputLayer& output_layer);

}  // namespace rainshot
