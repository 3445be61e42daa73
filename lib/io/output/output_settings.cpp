#include "io/output/output_settings.h"

#include "base/params/schema.h"

namespace rainshot {
namespace {

constexpr auto codec_names =
    std::to_array<Schema::Name>({"h264", "hevc", "prores_hq", "prores_4444"});
constexpr auto preset_names =
    std::to_array<Schema::Name>({"ultrafast", "superfast", "veryfast", "faster", "fast", "medium",
                                 "slow", "slower", "veryslow"});
constexpr auto depth_names = std::to_array<Schema::Name>({"8", "16"});
constexpr auto exr_space_names =
    std::to_array<Schema::Name>({"linear", "acescg", "aces2065_1", "linear_rec2020"});
constexpr auto compression_names = std::to_array<Schema::Name>({"zip", "piz", "dwaa", "none"});
constexpr auto highlight_names = std::to_array<Schema::Name>({"auto", "roll_off", "clip"});

}  // namespace

void describe(Schema& schema, OutputSettings& output) {
    schema.paths("path", output.path,
                 "Where `render` writes when there is no `-o`. The extension picks the format, and "
                 "`####` stands for the frame number. Omitted: `out/<shot>.mp4`.");
    schema.choice(
        "codec", output.codec, codec_names,
        "For `.mp4` and `.mov`. `hevc` has 10 bits; ProRes needs a `.mov`, and 4444 keeps alpha.");
    // 0 would be lossless, which needs a profile that few players have.
    schema.integer("crf", output.crf, {1, 51},
                   "The quality of movies, in every codec. Lower is better and larger; 6 less "
                   "halves the quantiser's step.");
    schema.choice(
        "encoder_preset", output.encoder_preset, preset_names,
        "Slower presets spend more time for better H.264, HEVC, VP9 or WebP at the same size.");
    schema.integer("jpeg_quality", output.jpeg_quality, {1, 100}, "Higher is better and larger.");
    schema.choice("bit_depth", output.bit_depth, depth_names, "Bits per channel in PNG and TIFF.");
    schema.choice("highlights", output.highlights, highlight_names,
                  "How light brighter than white fits into every format but EXR. `auto` rolls it "
                  "off when the background is HDR, and otherwise clips it.");
    schema.choice("color_space", output.colour_space, exr_space_names,
                  "Of the light in EXRs, which are tagged with it. `linear` is Rec.709.");
    schema.choice("compression", output.compression, compression_names,
                  "Of EXRs. Only `dwaa` loses anything, and then only from light: data passes "
                  "stay lossless.");
    schema.path("audio", output.audio,
                "Sound for movies, which starts at the shot's first frame. Omitted: the plate's.");
    static constexpr auto odd_sizes = std::to_array<Schema::Name>({"error", "trim"});
    schema.choice("odd_size", output.odd_size, odd_sizes,
                  "For a movie whose codec needs an even size: refuse an odd one, or `trim` its "
                  "last row or column.");
    schema.flag("mute", output.mute, "Leave the sound out of movies.");
    schema.number("duration_s", output.duration, {0.01, 86400},
                  "Repeats a loop, and its sound, until an MP4, MOV or WebM is this long. "
                  "Omitted: the frames play once.");
    schema.group("passes", "A file of its own for any pass, whether or not `passes` lists it.",
                 [&](Schema& passes) {
                     for (size_t i = 0; i < pass_table.size(); ++i)
                         passes.path(pass_table[i].name, output.pass_files[i], pass_table[i].help);
                 });
}

std::vector<Pass> OutputSettings::separate_passes() const {
    std::vector<Pass> passes;
    for (size_t i = 0; i < pass_files.size(); ++i) {
        if (!pass_files[i].empty()) passes.push_back(static_cast<Pass>(i));
    }
    return passes;
}

std::string_view name_of(Codec codec) {
    return codec_names.at(static_cast<size_t>(codec));
}

std::string_view movie_extension(Codec codec) {
    return codec == Codec::prores_hq || codec == Codec::prores_4444 ? ".mov" : ".mp4";
}

std::string_view name_of(ExrSpace space) {
    return exr_space_names.at(static_cast<size_t>(space));
}

std::string_view name_of(ExrCompression compression) {
    return compression_names.at(static_cast<size_t>(compression));
}

std::string_view name_of(EncoderPreset preset) {
    return preset_names.at(static_cast<size_t>(preset));
}

}  // namespace rainshot
