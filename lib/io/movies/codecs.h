#pragma once

#include <filesystem>

#include "io/color/yuv.h"
#include "io/movies/libav.h"
#include "io/output/sink.h"

namespace rainshot {

/// All that differs between the video codecs.
struct CodecInfo {
    const char* encoder;
    AVPixelFormat pixels;
    YuvFormat format;
    /// Sets quality, speed and threads. Returns libav's status.
    int (*tune)(AVCodecContext& encoder, const OutputSettings& settings, const Delivery& delivery);
    uint32_t tag = 0;  ///< The FourCC in the container, or 0 for libav's choice.
    int shortest_side = 1;
    bool keeps_pictures = false;  ///< The encoder still reads a picture after taking the next.
};

const CodecInfo& info_of(Codec codec);

/// Throws Error unless a movie at `path` can hold `delivery` in this codec.
void check_codec(Codec codec, const std::filesystem::path& path, const Delivery& delivery);

}  // namespace rainshot
