#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "base/core/units.h"

namespace rainshot {

/// Folds `value` into `hash`, with SplitMix64's finaliser.
template <class T>
constexpr uint64_t mix(uint64_t hash, T value) {
    uint64_t bits = 0;
    if constexpr (std::is_floating_point_v<T>) {
        bits = std::bit_cast<uint64_t>(static_cast<double>(value));
    } else {
        bits = static_cast<uint64_t>(value);
    }
    bits += (hash + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

template <class... T>
constexpr uint64_t hash_of(T... values) {
    uint64_t hash = 0x6a09e667f3bcc908U;
    ((hash = mix(hash, values)), ...);
    return hash;
}

/// A hash as a number in [0, 1).
constexpr double to_unit(uint64_t hash) {
    return static_cast<double>(hash >> 11U) * 0x1p-53;
}

/// The random numbers of one event. They depend on its key alone, such as (seed, purpose, tick),
/// so no event can disturb another. Draw one per statement: argument order is unspecified.
class Random {
public:
    template <class... T>
    explicit constexpr Random(T... key) : key_(hash_of(key...)) {}

    constexpr uint64_t bits() { return mix(key_, drawn_++); }
    constexpr double uniform() { return to_unit(bits()); }
    constexpr double uniform(double low, double high) { return low + (high - low) * uniform(); }
    constexpr bool chance(double probability) { return uniform() < probability; }
    double exponential() { return -std::log(1 - uniform()); }
    double normal() {
        const double radius = std::sqrt(2 * exponential());
        return radius * std::cos(2 * pi * uniform());
    }
    /// Counts unit-rate arrivals, so the cost grows with `mean`.
    int poisson(double mean) {
        int count = 0;
        double waited = exponential();
        for (; waited < mean; ++count) waited += exponential();
        return count;
    }

private:
    uint64_t key_;
    uint64_t drawn_ = 0;
};

}  // namespace rainshot
