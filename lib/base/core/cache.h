#pragma once

#include <atomic>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

namespace rainshot {

/// An immutable result that several owners hold. Two are equal only if they are the same object.
template <class T>
using Shared = std::shared_ptr<const T>;

/// It never returns the same number twice.
inline uint64_t next_version() {
    static std::atomic<uint64_t> last = 0;
    return ++last;
}

/// Numbers the values that some inputs take in turn, so that a tile's hash can stand for them.
template <std::equality_comparable Inputs>
class Versioned {
public:
    /// Returns whether they differ from the last.
    bool update(const Inputs& inputs) {
        if (inputs_ == inputs) return false;
        inputs_.emplace(inputs);
        version_ = next_version();
        return true;
    }
    uint64_t version() const { return version_; }

private:
    std::optional<Inputs> inputs_;
    uint64_t version_ = 0;
};

/// Keeps the last result of `Inputs::make() const`.
///
/// The struct of inputs is the key, through its defaulted `operator==`, and it is also all that
/// `make` can see. So the key cannot leave out anything that the result depends on.
template <class Inputs>
class Cache {
public:
    using Value = decltype(std::declval<const Inputs&>().make());

    const Shared<Value>& get(const Inputs& inputs) {
        if (inputs_.update(inputs) || !value_) {
            value_.reset();  // The old one goes first, as these can be large.
            value_ = std::make_shared<const Value>(inputs.make());
        }
        return value_;
    }
    /// Changes whenever the result does.
    uint64_t version() const { return inputs_.version(); }

private:
    Versioned<Inputs> inputs_;
    Shared<Value> value_;
};

}  // namespace rainshot
