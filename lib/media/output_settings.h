#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace rainshot {

class Schema;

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
enum class Highlights : uint8_t { automatic, roll_off, clip };

struct OutputSettings {
    std::vector<std::filesystem::path> path;
    int crf = 18;
    EncoderPreset encoder_preset = EncoderPreset::veryfast;
    int jpeg_quality = 92;
    BitDepth bit_depth = BitDepth::eight;
    Highlights highlights = Highlights::automatic;
    std::filesystem::path audio;

    /// Whether to roll off a frame whose own `roll_off` is `frame_asks`.
    bool rolls_off(bool frame_asks) const {
        return highlights == Highlights::automatic ? frame_asks
                                                   : highlights == Highlights::roll_off;
    }
};

void describe(Schema& schema, OutputSettings& output);

/// As both shots and libx264 spell it.
std::string_view name_of(EncoderPreset preset);

}  // namespace rainshot
