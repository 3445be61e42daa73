#pragma once

#include <cstdint>
#include <optional>

namespace rainshot {

/// Keeps the last result of some work, under a hash of everything that went into it.
template <class Value>
class Cache {
public:
    template <class Make>
    const Value& get(uint64_t key, Make make) {
        if (!value_ || key != key_) {
            value_.reset();  // Frees the old one first, as these can be large.
            value_.emplace(make());
            key_ = key;
        }
        return *value_;
    }

private:
    uint64_t key_ = 0;
    std::optional<Value> value_;
};

}  // namespace rainshot
