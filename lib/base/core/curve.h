#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace rainshot {

/// How a value travels from one key to the next.
enum class Ease : uint8_t { linear, smooth, in, out, hold };

struct Key {
    double frame = 1;
    double value = 0;
    Ease ease = Ease::smooth;

    bool operator==(const Key&) const = default;
};

/// An instant in or near the exposure of a frame.
struct FrameTime {
    double frame = 1;
    double offset = 0;  ///< In frames, from the middle of the exposure.

    // NOLINTNEXTLINE(google-explicit-constructor): a frame's number is the middle of its exposure.
    FrameTime(double number, double from_middle = 0) : frame(number), offset(from_middle) {}
};

/// A number that may change over the shot. It holds its first and last values beyond its keys.
class Curve {
public:
    // NOLINTNEXTLINE(google-explicit-constructor): a plain number is a constant curve.
    Curve(double constant = 0) : keys_{{.value = constant}} {}
    /// `keys` is not empty and ascends by frame.
    explicit Curve(std::vector<Key> keys) : keys_(std::move(keys)), keyed_(true) {}

    /// The jump after a `hold` is a cut, which an offset never crosses.
    double at(FrameTime time) const;
    double lowest() const;
    double highest() const;
    bool varies() const { return keys_.size() > 1; }
    bool always_zero() const { return lowest() == 0 && highest() == 0; }
    const std::vector<Key>& keys() const { return keys_; }
    /// Whether it was given as keyframes, even if only one.
    bool keyed() const { return keyed_; }

    bool operator==(const Curve& other) const { return keys_ == other.keys_; }

private:
    std::vector<Key> keys_;
    bool keyed_ = false;
};

/// The frames between which any of them changes, or frame 1 twice.
std::array<double, 2> changing_frames(const std::vector<const Curve*>& curves);

/// The x and y of each of four corners in turn.
using CornerCurves = std::array<Curve, 8>;

}  // namespace rainshot
