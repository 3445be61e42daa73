#pragma once

#include <span>

#include "io/output/output_layer.h"
#include "io/output/sink.h"

namespace rainshot {

/// Which of the output settings can change a file.
enum class Encoding : uint8_t { table, floats, display, movie_picture, movie };

/// Gives the fingerprints of one output's files: those of their frames, and how they are written.
class OutputFingerprint {
public:
    OutputFingerprint(const Delivery& delivery, const OutputLayer& output_layer, Encoding encoding);

    /// Of the file that holds `frames`. Empty if the delivery has no fingerprints.
    std::string fingerprint(std::span<const int> frames) const;

private:
    FrameFingerprint of_frame_;
    Content content_;
    std::string settings_;
};

}  // namespace rainshot
