#pragma once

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

/// A number that may change over the shot. It holds its first and last values beyond its keys.
class Curve {
public:
    // NOLINTNEXTLINE(google-explicit-constructor): a plain number is a constant curve.
    Curve(double constant = 0) : keys_{{.value = constant}} {}
    /// `keys` is not empty and ascends by frame.
    explicit Curve(std::vector<Key> keys) : keys_(std::move(keys)) {}

    double at(double frame) const;
    double lowest() const;
    double highest() const;
    const std::vector<Key>& keys() const { return keys_; }

    bool operator==(const Curve&) const = default;

private:
    std::vector<Key> keys_;
};

}  // namespace rainshot
