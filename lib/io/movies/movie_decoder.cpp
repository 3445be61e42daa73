#include "io/movies/movie_decoder.h"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <utility>

#include "base/core/error.h"

namespace rainshot {
namespace {

const AVCodec& codec_for(const AVStream& video) {
    const AVCodecID id = video.codecpar->codec_id;
    const uint32_t tag = video.codecpar->codec_tag;
    if (tag == MKTAG('d', 'v', 'h', '1') || tag == MKTAG('d', 'v', 'h', 'e')) {
        throw Error("cannot convert from Dolby Vision without an HLG or PQ base layer");
    }
    // FFmpeg's own VP8 and VP9 decoders would drop the alpha.
    const bool side_alpha = av_dict_get(video.metadata, "alpha_mode", nullptr, 0) != nullptr;
    const AVCodec* codec = avcodec_find_decoder(id);
    if (side_alpha && id == AV_CODEC_ID_VP8) codec = avcodec_find_decoder_by_name("libvpx");
    if (side_alpha && id == AV_CODEC_ID_VP9) codec = avcodec_find_decoder_by_name("libvpx-vp9");
    if (codec == nullptr)
        throw Error(fmt::format("cannot decode the codec {}", avcodec_get_name(id)));
    return *codec;
}

CodecHandle open_decoder(const AVStream& video) {
    CodecHandle codec(allocated(avcodec_alloc_context3(&codec_for(video))));
    check_undamaged(avcodec_parameters_to_context(codec.get(), video.codecpar));
    codec->pkt_timebase = video.time_base;
    // H.264 flags the frames whose errors it concealed, and AV_EF_EXPLODE would reject an open GOP.
    if (codec->codec_id != AV_CODEC_ID_H264)
        codec->err_recognition = AV_EF_EXPLODE | AV_EF_CRCCHECK;
    // ProRes and its like are slow to decode. In other codecs, threads would hide damage.
    if ((avcodec_descriptor_get(codec->codec_id)->props & AV_CODEC_PROP_INTRA_ONLY) != 0) {
        codec->thread_type = FF_THREAD_SLICE;
        codec->thread_count = std::min(tbb::this_task_arena::max_concurrency(), 16);
    }
    check_undamaged(avcodec_open2(codec.get(), nullptr, nullptr));
    return codec;
}

}  // namespace

MovieDecoder::MovieDecoder(MovieFile& file, const Timeline& timeline)
    : file_(file),
      timeline_(timeline),
      codec_(open_decoder(file.video())),
      frame_(allocated(av_frame_alloc())) {}

const AVFrame& MovieDecoder::frame(int index) {
    const int64_t wanted = timeline_.timestamp(index);
    const std::optional<int> last = std::exchange(current_, std::nullopt);
    if (last != index) {
        const Timeline::Keyframe keyframe = timeline_.keyframe_for(index);
        const bool on_the_way =
            last && *last < index && keyframe.pts <= timeline_.timestamp(*last + 1);
        if (!on_the_way) start_from(keyframe);
        decode_next();
        while (frame_->pts < wanted) decode_next();
        if (frame_->pts != wanted) fail_as_damaged("a frame is missing");
    }
    current_ = index;
    return *frame_;
}

void MovieDecoder::start_from(Timeline::Keyframe keyframe) {
    // Flushing is not enough: FFmpeg 8 then loses its place in HEVC.
    codec_ = open_decoder(file_.video());
    started_at_ = keyframe.pts;
    // Containers differ in which timestamp they seek by, so each is tried in turn.
    for (const int64_t target : {keyframe.pts, keyframe.dts, timeline_.keyframe_for(0).dts}) {
        if (!file_.seek(target)) continue;
        while (const AVPacket* packet = file_.next()) {
            if ((packet->flags & AV_PKT_FLAG_KEY) == 0 || packet->pts < keyframe.pts) continue;
            if (packet->pts > keyframe.pts) break;
            send(packet);
            return;
        }
    }
    fail_as_damaged("cannot seek in it");
}

void MovieDecoder::send(const AVPacket* packet) {
    // Pictures shown before the starting keyframe refer to others that were skipped.
    if (packet != nullptr && packet->pts < started_at_) return;
    check_undamaged(avcodec_send_packet(codec_.get(), packet));
}

void MovieDecoder::decode_next() {
    int status = 0;
    while ((status = avcodec_receive_frame(codec_.get(), frame_.get())) == AVERROR(EAGAIN)) {
        send(file_.next());  // Null, at the end, drains the decoder.
    }
    check_undamaged(status);
    if (frame_->decode_error_flags != 0 || (frame_->flags & AV_FRAME_FLAG_CORRUPT) != 0) {
        fail_as_damaged("a frame does not decode");
    }
}

}  // namespace rainshot
