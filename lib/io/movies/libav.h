#pragma once

// FFmpeg's libraries with owning handles. No header that another module includes may include this.

#include <array>
#include <filesystem>
#include <memory>
#include <string>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/avstring.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
}

#include "base/core/guest.h"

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
using DemuxerHandle = std::unique_ptr<AVFormatContext, AvFree<avformat_close_input>>;
using MuxerHandle = std::unique_ptr<AVFormatContext, MuxerFree>;

/// The result of a libav allocator, which is null when memory has run out.
template <class T>
T* allocated(T* handle) {
    if (handle == nullptr) throw std::bad_alloc();
    return handle;
}

inline std::string status_text(int status) {
    std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
    return av_make_error_string(text.data(), text.size(), status);
}

inline void quieten_libav() {
    if (!is_guest) av_log_set_level(AV_LOG_QUIET);
}

/// Opens a local file in any format, and returns libav's status. libav is handed the open file and
/// allowed no protocol, so nothing in it can lead to another file or to a URL.
inline int open_local(const std::filesystem::path& file, DemuxerHandle& demuxer) {
    quieten_libav();
    const std::string url = "file:" + file.string();
    AVIOContext* bytes = nullptr;
    if (const int status = avio_open(&bytes, url.c_str(), AVIO_FLAG_READ); status < 0)
        return status;
    AVFormatContext* context = allocated(avformat_alloc_context());
    context->pb = bytes;
    context->protocol_whitelist = av_strdup("none");
    const int status = avformat_open_input(&context, url.c_str(), nullptr, nullptr);
    demuxer.reset(context);  // Null after a failure, which frees it.
    if (context == nullptr || (context->iformat->flags & AVFMT_NOFILE) != 0) {
        demuxer.reset();
        avio_closep(&bytes);
        return status < 0 ? status : AVERROR_INVALIDDATA;
    }
    context->flags &= ~AVFMT_FLAG_CUSTOM_IO;  // The demuxer now closes the file.
    return status;
}

}  // namespace rainshot
