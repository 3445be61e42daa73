#include "io/output/output_fingerprint.h"

#include <fmt/format.h>

#include "base/params/writer.h"
#include "io/files/digest.h"

namespace rainshot {
namespace {

/// Takes away what is known not to matter, so that a new key counts until it is listed here.
std::string relevant_settings(OutputSettings settings, Encoding encoding) {
    if (encoding == Encoding::table) return "";
    if (encoding == Encoding::floats)
        return fmt::format("{} {} ", name_of(settings.colour_space), name_of(settings.compression));
    const OutputSettings usual;
    settings.colour_space = usual.colour_space;
    settings.compression = usual.compression;
    settings.path.clear();
    settings.pass_files = {};
    settings.audio.clear();
    if (encoding != Encoding::movie) {
        settings.crf = usual.crf;
        settings.encoder_preset = usual.encoder_preset;
        settings.mute = usual.mute;
        settings.duration = usual.duration;
    }
    if (encoding == Encoding::display) {
        settings.codec = usual.codec;
    } else {
        settings.bit_depth = usual.bit_depth;
        settings.jpeg_quality = usual.jpeg_quality;
    }
    return yaml_of([&](Schema& schema) { describe(schema, settings); });
}

}  // namespace

OutputFingerprint::OutputFingerprint(const Delivery& delivery, const OutputLayer& output_layer,
                                     Encoding encoding)
    : of_frame_(delivery.fingerprint),
      content_(encoding == Encoding::table ? Content::drops : Content::pixels),
      settings_(relevant_settings(output_layer.settings, encoding)) {
    if (output_layer.pass) settings_ += info_of(*output_layer.pass).name;
    if (of_frame_ && encoding == Encoding::movie && delivery.audio && !output_layer.settings.mute) {
        settings_ += fmt::format(" {} {}", digest_of_file(delivery.audio->file),
                                 delivery.audio->first_frame);
    }
}

std::string OutputFingerprint::fingerprint(std::span<const int> frames) const {
    if (!of_frame_) return "";
    std::string text = settings_;
    for (const int number : frames) text += of_frame_(number, content_);
    return digest_of(text);
}

}  // namespace rainshot
