#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/params/schema.h"

// How values are written, shared by the reader, its messages and the generated references.
namespace rainshot::spelling {

using Words = std::span<const std::string_view>;

inline constexpr std::array<std::string_view, 3> yes{"true", "yes", "on"};
inline constexpr std::array<std::string_view, 3> no{"false", "no", "off"};
inline constexpr std::array<std::string_view, 3> infinity{"inf", ".inf", "infinity"};
/// These names are in the order of the enum Ease.
inline constexpr std::array<std::string_view, 5> eases{"linear", "smooth", "in", "out", "hold"};

/// The place of `text` among `words`, whatever its letter case.
std::optional<int> index_of(std::string_view text, Words words);

/// The value that a checked `name` stands for, where `names` are in the order of the enum.
template <class Enum>
Enum named(std::string_view name, Words names) {
    return static_cast<Enum>(index_of(name, names).value());
}

/// Formats a number without its last digits, which a change of unit disturbs.
std::string number(double value);

/// The shortest count of `unit` that reads back as `value`.
std::string exact(double value, double unit);

/// Gives text such as "0.5 to 64, or inf".
std::string range(const Range& range);

/// Gives text such as "a, b or c".
std::string alternatives(Words words);

}  // namespace rainshot::spelling
