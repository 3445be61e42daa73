#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "base/image/passes.h"

namespace rainshot {

class Schema;

enum class Codec : uint8_t { h264, hevc, prores_hq, prores_4444 };
enum class EncoderPreset : uint8_t {
    ultrafast,
    superfast,
    veryfast,
    faster,
    fast,
    medium,
    slow,
    slower,
    veryslow
};
enum class BitDepth : uint8_t { eight, sixteen };
enum class ExrSpace : uint8_t { linear, acescg, aces2065_1, linear_rec2020 };
enum class ExrCompression : uint8_t { zip, piz, dwaa, none };
enum class OddSize : uint8_t { error, trim };
enum class Highlights : uint8_t { automatic, roll_off, clip };

struct OutputSettings {
    std::vector<std::filesystem::path> path;
    /// In the order of Pass. Empty for a pass with no file of its own.
    std::array<std::filesystem::path, pass_table.size()> pass_files;
    Codec codec = Codec::h264;
    int crf = 18;
    EncoderPreset encoder_preset = EncoderPreset::veryfast;
    int jpeg_quality = 92;
    BitDepth bit_depth = BitDepth::eight;
    Highlights highlights = Highlights::automatic;
    ExrSpace colour_space = ExrSpace::linear;
    ExrCompression compression = ExrCompression::zip;
    std::filesystem::path audio;
    bool mute = false;
    OddSize odd_size = OddSize::error;
    std::optional<double> duration;

    /// The passes with a file of their own.
    std::vector<Pass> separate_passes() const;

    /// Whether to roll off a frame whose own `roll_off` is `frame_asks`.
    bool rolls_off(bool frame_asks) const {
        return highlights == Highlights::automatic ? frame_asks
                                                   : highlights == Highlights::roll_off;
    }
};

void describe(Schema& schema, OutputSettings& output);

/// The name in a shot, which for a preset is also what libx264 calls it.
std::string_view name_of(EncoderPreset preset);
std::string_view name_of(Codec codec);
std::string_view name_of(ExrSpace space);
std::string_view name_of(ExrCompression compression);

/// The extension of the codec's usual container, with its dot.
std::string_view movie_extension(Codec codec);

}  // namespace rainshot
