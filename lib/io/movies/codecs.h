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
    uint32_t tag = 0;  ///< In the container, where libav's own choice would not do.
    int shortest_side = 1;
    bool mov_only = false;
    bool keeps_pictures = false;  ///< It still reads a picture after it has been sent the next.
};

const CodecInfo& info_of(Codec codec);

/// Throws Error unless a movie at `path` can hold `delivery` in this codec.
void check_codec(Codec codec, const std::filesystem::path& path, const Delivery& delivery);

}  // namespace rainshot
