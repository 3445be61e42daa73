#include "media/output_settings.h"

#include "params/schema.h"

namespace rainshot {
namespace {

constexpr auto preset_names =
    std::to_array<Schema::Name>({"ultrafast", "superfast", "veryfast", "faster", "fast", "medium",
                                 "slow", "slower", "veryslow"});
constexpr auto depth_names = std::to_array<Schema::Name>({"8", "16"});
constexpr auto highlight_names = std::to_array<Schema::Name>({"auto", "roll_off", "clip"});

}  // namespace

void describe(Schema& schema, OutputSettings& output) {
    schema.paths("path", output.path,
                 "Where `render` writes when there is no `-o`. The extension picks the format, and "
                 "`####` stands for the frame number. Omitted: `out/<shot>.mp4`.");
    // 0 would be lossless, which needs a profile that few players have.
    schema.integer("crf", output.crf, {1, 51},
                   "Movie compression. Lower is better and larger; 6 less about doubles the size.");
    schema.choice("encoder_preset", output.encoder_preset, preset_names,
                  "Slower presets spend more time for a better movie at the same size.");
    schema.integer("jpeg_quality", output.jpeg_quality, {1, 100}, "Higher is better and larger.");
    schema.choice("bit_depth", output.bit_depth, depth_names, "Bits per channel in PNG and TIFF.");
    schema.choice("highlights", output.highlights, highlight_names,
                  "How light brighter than white fits into every format but EXR. `auto` rolls it "
                  "off when the background is HDR, and otherwise clips it.");
    schema.path("audio", output.audio,
                "Sound for movies, which starts at the shot's first frame. Omitted: the plate's.");
}

std::string_view name_of(EncoderPreset preset) {
    return preset_names.at(static_cast<size_t>(preset));
}

}  // namespace rainshot
