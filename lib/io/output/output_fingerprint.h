#pragma once

#include <span>

#include "io/output/output_layer.h"
#include "io/output/sink.h"

namespace rainshot {

/// Which of the output settings can change a file.
enum class Encoding : uint8_t { table, floats, display, movie_picture, movie };

/// Fingerprints one output's files, from their frames' fingerprints and the settings that encode
/// them.
class OutputFingerprint {
public:
    OutputFingerprint(const Delivery& delivery, const OutputLayer& output_layer, Encoding encoding);

    /// The fingerprint of the file that holds `frames`. Empty if the delivery has none.
    std::string fingerprint(std::span<const int> frames) const;

private:
    FrameFingerprint of_frame_;
    Content content_;
    std::string settings_;
};

}  // namespace rainshot
