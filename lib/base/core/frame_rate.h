#pragma once

#include <string>
#include <string_view>

namespace rainshot {

/// Frames per second as an exact fraction.
struct FrameRate {
    int numerator = 24;
    int denominator = 1;

    /// Reads "24", "12.5", "24000/1001", or "23.976" and its kin as N/1001. Throws Error.
    static FrameRate parse(std::string_view text);
    std::string text() const;

    double per_second() const { return static_cast<double>(numerator) / denominator; }
    /// Frame 1 is at time 0.
    double time_of(double frame) const { return (frame - 1) * denominator / numerator; }
    double frame_at(double time) const { return 1 + time * numerator / denominator; }

    bool operator==(const FrameRate&) const = default;
};

}  // namespace rainshot
