#include "base/params/spelling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/core/text.h"

namespace rainshot::spelling {

std::optional<int> index_of(std::string_view text, Words words) {
    const auto word = std::ranges::find(words, lower_case(text), lower_case);
    if (word == words.end()) return std::nullopt;
    return static_cast<int>(word - words.begin());
}

std::string number(double value) {
    return fmt::format("{:.12g}", value);
}

std::string exact(double value, double unit) {
    const double count = value / unit;
    for (int digits = 12; digits <= 17; ++digits) {
        // The quotient may be off by one ULP, so its neighbours are tried too.
        for (const double near :
             {count, std::nextafter(count, 0), std::nextafter(count, 2 * count)}) {
            std::string text = fmt::format("{:.{}g}", near, digits);
            if (parse_number(text).value_or(0) * unit == value) return text;
        }
    }
    return number(count);
}

std::string range(const Range& range) {
    return fmt::format("{} to {}{}", number(range.low), number(range.high),
                       range.infinite ? ", or inf" : "");
}

std::string alternatives(Words words) {
    if (words.size() < 2) return fmt::format("{}", fmt::join(words, ""));
    return fmt::format("{} or {}", fmt::join(words.first(words.size() - 1), ", "), words.back());
}

}  // namespace rainshot::spelling
