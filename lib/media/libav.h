#pragma once

// FFmpeg's libraries with owning handles. For use inside this module only.

#include <memory>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
}

namespace rainshot {

/// Frees with one of libav's functions that take the address of the pointer.
template <auto free>
struct AvFree {
    template <class T>
    void operator()(T* handle) const {
        free(&handle);
    }
};

struct MuxerFree {
    void operator()(AVFormatContext* muxer) const {
        avio_closep(&muxer->pb);
        avformat_free_context(muxer);
    }
};

using CodecHandle = std::unique_ptr<AVCodecContext, AvFree<avcodec_free_context>>;
using FrameHandle = std::unique_ptr<AVFrame, AvFree<av_frame_free>>;
using PacketHandle = std::unique_ptr<AVPacket, AvFree<av_packet_free>>;
using MuxerHandle = std::unique_ptr<AVFormatContext, MuxerFree>;

/// The result of a libav allocator, which is null when memory has run out.
template <class T>
T* allocated(T* handle) {
    if (handle == nullptr) throw std::bad_alloc();
    return handle;
}

}  // namespace rainshot
