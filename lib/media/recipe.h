#pragma once

#include <span>

#include "media/sink.h"
#include "media/subject.h"

namespace rainshot {

/// Which of the output settings can change a file.
enum class Encoding : uint8_t { table, floats, display, movie_picture, movie };

/// Gives the fingerprints of one output's files: those of their frames, and how they are written.
class Recipe {
public:
    Recipe(const Delivery& delivery, const Subject& subject, Encoding encoding);

    /// Of the file that holds `frames`. Empty if the delivery has no fingerprints.
    std::string fingerprint(std::span<const int> frames) const;

private:
    FrameFingerprint of_frame_;
    Content content_;
    std::string settings_;
};

}  // namespace rainshot
