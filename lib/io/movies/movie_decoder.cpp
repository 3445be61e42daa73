#include "io/movies/movie_decoder.h"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "base/core/error.h"

namespace rainshot {
namespace {

/// No codec moves a picture further than this many packets from its place on screen.
constexpr int furthest_reordering = 32;

const AVCodec& decoder_for(const AVStream& video) {
    const AVCodecID id = video.codecpar->codec_id;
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
    CodecHandle codec(allocated(avcodec_alloc_context3(&decoder_for(video))));
    check_undamaged(avcodec_parameters_to_context(codec.get(), video.codecpar));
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

/// Null at the end. Damage is an error unless `excused` accepts the packet's number.
template <class Excused>
FrameHandle MovieDecoder::next_frame(Run& run, Excused excused) {
    FrameHandle frame(allocated(av_frame_alloc()));
    while (true) {
        int status = avcodec_receive_frame(run.codec.get(), frame.get());
        if (status == AVERROR_EOF) return nullptr;
        if (status >= 0) {
            if (frame->pts < run.entry || frame->pts >= run.next) continue;
            if (frame->decode_error_flags == 0 && (frame->flags & AV_FRAME_FLAG_CORRUPT) == 0)
                return frame;
            if (!excused(static_cast<int>(frame->pts))) fail_as_damaged("a frame does not decode");
            continue;
        }
        if (status == AVERROR(EAGAIN)) {
            // Null drains the decoder.
            status = avcodec_send_packet(run.codec.get(),
                                         run.next < run.end ? &list_.read(run.next++) : nullptr);
        }
        if (!excused(run.next - 1)) check_undamaged(status);
    }
}

MovieDecoder::MovieDecoder(MovieFile& file) : file_(file), list_(file), order_(find_order()) {
    if (file.is_open_ended()) check_ending();
}

/// Pictures near the start may refer to others that were cut off. Only the decoder can tell.
PictureOrder MovieDecoder::find_order() {
    PictureOrder order(file_, list_, {});
    const int first = list_.entries().front();
    const std::vector<PacketList::Packet>& packets = list_.packets();
    const bool leads = packets[order.packet_of(0)].pts < packets[first].pts;
    if (first == 0 && order.is_stamped() && !leads) return order;

    Run run = start(first);
    std::vector<int> found;
    const auto before_any_picture = [&](int number) { return number != first && found.empty(); };
    while (const FrameHandle frame = next_frame(run, before_any_picture)) {
        if (found.empty()) run.end = std::min(run.end, run.next + furthest_reordering);
        found.push_back(static_cast<int>(frame->pts));
    }
    std::vector<int> lost;
    for (int number = first; number < run.end; ++number) {
        if (!std::ranges::contains(found, number)) lost.push_back(number);
    }
    return {file_, list_, lost};
}

/// Decodes the last pictures, which a cut would have spoiled, unless that takes long.
void MovieDecoder::check_ending() {
    constexpr int longest_run = 300;
    const int last = order_.count() - 1;
    if (std::ssize(list_.packets()) - list_.entries()[entry_for(last)] <= longest_run) frame(last);
}

/// Which of the entries to start from.
int MovieDecoder::entry_for(int index) const {
    const std::vector<int>& entries = list_.entries();
    const int number = order_.packet_of(index);
    const int latest =
        static_cast<int>(std::ranges::upper_bound(entries, number) - entries.begin()) - 1;
    // A leading picture refers back past its keyframe, and counting must see those pictures too.
    const bool looks_back =
        !order_.is_stamped() || list_.packets()[number].pts < list_.packets()[entries[latest]].pts;
    return std::max(latest - (looks_back ? 1 : 0), 0);
}

MovieDecoder::Run MovieDecoder::start(int entry) const {
    // A new decoder, since after a flush FFmpeg 8 loses its place in HEVC.
    Run run{.codec = open_decoder(file_.video()),
            .entry = entry,
            .next = entry,
            .end = static_cast<int>(list_.packets().size())};
    const AVCodecID id = run.codec->codec_id;
    if (entry == list_.entries().front()) {
        run.count = 0;
    } else if (id == AV_CODEC_ID_H264 || id == AV_CODEC_ID_MPEG4) {
        // The first packet names the encoder, whose known faults these decoders then imitate.
        avcodec_send_packet(run.codec.get(), &list_.opening());
        avcodec_flush_buffers(run.codec.get());
    }
    return run;
}

const AVFrame& MovieDecoder::frame(int index) {
    const std::vector<int>& entries = list_.entries();
    int entry = entry_for(index);
    std::optional<Run> run = std::exchange(run_, std::nullopt);
    const bool on_the_way =
        run && run->shown && run->shown->index <= index && entries[entry] <= run->next;
    if (!on_the_way || !advance(*run, index)) {
        for (;; --entry) {
            run = start(entries[entry]);
            try {
                if (advance(*run, index)) break;
            } catch (const Error&) {
                // A fault before the next entry may only mean that this one is no true keyframe.
                const auto next = entries.begin() + entry + 1;
                if (entry == 0 || (next != entries.end() && run->next > *next)) throw;
            }
            if (entry == 0) fail_as_damaged("a frame is missing");
        }
    }
    return *run_.emplace(std::move(*run)).shown.value().frame;
}

/// Decodes until `run.shown` is what is on screen at `index`. False if the run began too late.
bool MovieDecoder::advance(Run& run, int index) {
    while (!run.shown || run.shown->index < index) {
        if (!run.ahead) run.ahead = next_picture(run);
        if (!run.ahead || run.ahead->index > index) break;
        run.shown = std::exchange(run.ahead, std::nullopt);
    }
    if (!run.shown || run.shown->index == index) return run.shown.has_value();
    // A decoder that has just started may drop a picture that it would otherwise give.
    const int first = list_.entries().front();
    return run.entry == first || list_.entries()[entry_for(index)] > run.entry;
}

/// Skips what is not shown, and what may lack its references. None at the end.
std::optional<MovieDecoder::Decoded> MovieDecoder::next_picture(Run& run) {
    const std::vector<PacketList::Packet>& packets = list_.packets();
    const auto lacks_references = [&](int number) {
        if (!order_.is_stamped() && !run.count) return true;
        if (number <= run.entry || number > run.entry + furthest_reordering) return false;
        if (run.entry == list_.entries().front())
            return packets[number].shown && !order_.is_shown(number);
        const bool same_group =
            std::none_of(packets.begin() + run.entry + 1, packets.begin() + number + 1,
                         std::mem_fn(&PacketList::Packet::entry));
        return order_.is_stamped() && same_group && packets[number].shown &&
               packets[number].pts < packets[run.entry].pts;
    };
    while (FrameHandle frame = next_frame(run, lacks_references)) {
        const int number = static_cast<int>(frame->pts);
        if (!order_.is_shown(number)) continue;
        if (!order_.is_stamped()) {
            if (const auto index = counted_index(run, *frame)) return {{std::move(frame), *index}};
        } else if (!lacks_references(number)) {
            return {{std::move(frame), order_.rank_of(number)}};
        }
    }
    return std::nullopt;
}

/// A keyframe is shown after all that precedes it in the file, and after its leading pictures.
/// Every run counts afresh from each, so that all runs agree.
std::optional<int> MovieDecoder::counted_index(Run& run, const AVFrame& frame) const {
    const int number = static_cast<int>(frame.pts);
    if (number != run.entry && list_.packets()[number].entry &&
        frame.pict_type == AV_PICTURE_TYPE_I) {
        const auto leading = std::ranges::count_if(run.recent, [&](int n) { return n > number; });
        run.count = order_.rank_of(number) + static_cast<int>(leading);
        run.recent.clear();
    }
    run.recent.push_back(number);
    return run.count ? std::optional((*run.count)++) : std::nullopt;
}

}  // namespace rainshot
