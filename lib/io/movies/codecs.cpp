#include "io/movies/codecs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/core/error.h"
#include "base/core/text.h"

namespace rainshot {
namespace {

int set_preset_and_crf(AVCodecContext& encoder, const OutputSettings& settings) {
    const std::string preset(name_of(settings.encoder_preset));
    return std::min(av_opt_set(encoder.priv_data, "preset", preset.c_str(), 0),
                    av_opt_set_double(encoder.priv_data, "crf", settings.crf, 0));
}

int tune_h264(AVCodecContext& encoder, const OutputSettings& settings, const Delivery& delivery) {
    // libx264's own choice for a machine with this many cores: half as many again, but no more
    // than one for every two rows of macroblocks.
    encoder.thread_count =
        std::max(1, std::min(delivery.threads * 3 / 2, (encoder.height + 15) / 16 / 2));
    // Without cpu-independent, libx264 reads uninitialised memory and its output varies by run.
    return std::min(set_preset_and_crf(encoder, settings),
                    av_opt_set(encoder.priv_data, "x264-params", "cpu-independent=1", 0));
}

int tune_hevc(AVCodecContext& encoder, const OutputSettings& settings, const Delivery& delivery) {
    // libx265 takes thread_count as its number of frames in flight, so `pools` sets the threads.
    encoder.thread_count = 0;
    std::string options = fmt::format("log-level=none:pools={}", delivery.threads);
    // libx265 writes invalid DTS values in a movie that is no longer than its B-frame delay.
    if (delivery.frames.size() <= 2) options += ":bframes=0";
    return std::min(set_preset_and_crf(encoder, settings),
                    av_opt_set(encoder.priv_data, "x265-params", options.c_str(), 0));
}

/// A fixed quantiser is several times faster than the search for a fixed size. It doubles for
/// every 6 of `crf`, as H.264's does, and the default lies within the HQ profile's own range.
int tune_prores(AVCodecContext& encoder, const OutputSettings& settings, const Delivery& delivery) {
    const double quantiser = std::clamp(std::exp2((settings.crf - 6) / 6.0), 1.0, 64.0);
    encoder.global_quality = static_cast<int>(std::lround(quantiser)) * FF_QP2LAMBDA;
    encoder.thread_count = std::min(delivery.threads, 16);  // Each holds a whole picture.
    const char* profile = encoder.pix_fmt == AV_PIX_FMT_YUV422P10 ? "hq" : "4444";
    return av_opt_set(encoder.priv_data, "profile", profile, 0);
}

/// The fast presets use libvpx's real-time mode, which is several times faster than its usual one.
int tune_vp9(AVCodecContext& encoder, const OutputSettings& settings, const Delivery& delivery) {
    constexpr std::array speeds{8, 7, 6, 5, 5, 4, 3, 2, 1};
    const char* deadline = settings.encoder_preset < EncoderPreset::fast ? "realtime" : "good";
    encoder.thread_count = std::min(delivery.threads, 16);
    encoder.bit_rate = 0;  // Any other value would cap the quality.
    const std::string options = fmt::format("deadline={}:cpu-used={}:crf={}:row-mt=1", deadline,
                                            speeds.at(static_cast<size_t>(settings.encoder_preset)),
                                            settings.crf * 63 / 51);
    return av_set_options_string(encoder.priv_data, options.c_str(), "=", ":");
}

/// The default `crf` is libwebp's quality 90, below which dark gradients turn to blocks.
int tune_webp(AVCodecContext& encoder, const OutputSettings& settings,
              const Delivery& /*delivery*/) {
    encoder.global_quality = (100 - settings.crf * settings.crf / 32) * FF_QP2LAMBDA;
    encoder.compression_level = std::min(static_cast<int>(settings.encoder_preset), 6);
    return 0;
}

constexpr CodecInfo vp9_with_alpha{.name = "vp9",
                                   .encoder = "libvpx-vp9",
                                   .pixels = AV_PIX_FMT_YUVA420P,
                                   .format = {8, 2, 2, true},
                                   .tune = tune_vp9,
                                   .seal = SealPlace::ebml_void};
constexpr CodecInfo vp9{.name = "vp9",
                        .encoder = "libvpx-vp9",
                        .pixels = AV_PIX_FMT_YUV420P,
                        .format = {8, 2, 2},
                        .tune = tune_vp9,
                        .seal = SealPlace::ebml_void,
                        .with_alpha = &vp9_with_alpha};
constexpr CodecInfo gif{.name = "gif",
                        .encoder = "gif",
                        .pixels = AV_PIX_FMT_BGRA,
                        .format = {8, 1, 1},
                        .seal = SealPlace::gif_comment};
constexpr CodecInfo webp{.name = "webp",
                         .encoder = "libwebp",
                         .pixels = AV_PIX_FMT_BGRA,
                         .format = {8, 1, 1, true},
                         .tune = tune_webp,
                         .seal = SealPlace::riff_chunk};

/// In the order of Codec.
constexpr auto codecs = std::to_array<CodecInfo>({
    {.name = "h264",
     .encoder = "libx264",
     .pixels = AV_PIX_FMT_YUV420P,
     .format = {8, 2, 2},
     .tune = tune_h264},
    {.name = "hevc",
     .encoder = "libx265",
     .pixels = AV_PIX_FMT_YUV420P10,
     .format = {10, 2, 2},
     .tune = tune_hevc,
     .tag = MKTAG('h', 'v', 'c', '1'),  // The only one that Apple's players open.
     .shortest_side = 64},              // libx265 overruns its buffers on narrower pictures.
    {.name = "prores_hq",
     .encoder = "prores_ks",
     .pixels = AV_PIX_FMT_YUV422P10,
     .format = {10, 2, 1},
     .tune = tune_prores,
     .keeps_pictures = true},
    {.name = "prores_4444",
     .encoder = "prores_ks",
     .pixels = AV_PIX_FMT_YUVA444P10,
     .format = {10, 1, 1, true},
     .tune = tune_prores,
     .keeps_pictures = true},
});

const CodecInfo& named_codec(const std::filesystem::path& path, Codec codec) {
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".webm") return vp9;
    if (extension == ".gif") return gif;
    if (extension == ".webp") return webp;
    if (movie_extension(codec) == ".mov" && extension != ".mov")
        throw Error({path.string()}, fmt::format("{} needs a .mov", name_of(codec)));
    return codecs.at(static_cast<size_t>(codec));
}

void check_size(const CodecInfo& info, const std::filesystem::path& path, const Delivery& delivery,
                OddSize odd_size) {
    const int width = delivery.width;
    const int height = delivery.height;
    if (info.takes_size(width, height)) return;
    if (std::min(width, height) < info.shortest_side) {
        throw Error({path.string()}, fmt::format("{} needs at least {} pixels a side, not {}x{}",
                                                 info.name, info.shortest_side, width, height));
    }
    const int odd_width = width % info.format.chroma_width;
    const int odd_height = height % info.format.chroma_height;
    if (odd_size == OddSize::trim && info.takes_size(width - odd_width, height - odd_height))
        return;
    throw Error(
        {path.string()},
        fmt::format(
            "{} needs an even width{}, not {}x{}; {}x{} works, as does output.odd_size: trim",
            info.name, info.format.chroma_height > 1 ? " and height" : "", width, height,
            width + odd_width, height + odd_height));
}

}  // namespace

bool CodecInfo::takes_size(int width, int height) const {
    return std::min(width, height) >= shortest_side && width % format.chroma_width == 0 &&
           height % format.chroma_height == 0;
}

int redraw_tolerance(const OutputSettings& settings) {
    return static_cast<int>(std::exp2((settings.crf - 18) / 6.0));
}

const CodecInfo& codec_for(const std::filesystem::path& path, const Delivery& delivery,
                           const OutputLayer& output_layer) {
    const CodecInfo& codec = named_codec(path, output_layer.settings.codec);
    check_size(codec, path, delivery, output_layer.settings.odd_size);
    const std::optional<Pass> pass = output_layer.pass;
    if (!pass || !info_of(*pass).channels.ends_with('A') || codec.format.alpha) return codec;
    if (codec.with_alpha != nullptr) return *codec.with_alpha;
    throw Error({path.string()}, fmt::format("{} cannot hold the alpha of the {} pass; use .webm, "
                                             ".webp, or a .mov with output.codec=prores_4444",
                                             codec.name, info_of(*pass).name));
}

}  // namespace rainshot
