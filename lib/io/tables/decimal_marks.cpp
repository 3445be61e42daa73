#include "io/tables/decimal_marks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/core/text.h"

namespace rainshot {

std::optional<double> DecimalMarks::number_in(std::string_view cell, int line) {
    std::string text(cell);
    std::ranges::replace(text, ',', '.');
    const auto value = parse_number(text);
    if (const size_t mark = text.find('.'); value && mark != std::string::npos) {
        auto& first = cell[mark] == ',' ? first_comma_ : first_point_;
        if (!first) first = {line, cell};
        const bool could_group = text.size() - mark == 4 && std::abs(*value) >= 1;
        if (cell[mark] == ',' && !could_group) comma_is_decimal_ = true;
    }
    return value;
}

void DecimalMarks::check(char separator, const std::string& source) const {
    if (!first_comma_) return;
    const auto [line, cell] = *first_comma_;
    if (first_point_) {
        throw Error(
            {source, line},
            fmt::format("{} has a comma but {} on line {} has a point; use one "
                        "decimal mark and no thousands separators",
                        in_quotes(cell), in_quotes(first_point_->cell), first_point_->line));
    }
    if (!comma_is_decimal_ && separator != ';') {
        throw Error({source, line},
                    fmt::format("the comma in {} could mark decimals or thousands; use "
                                "decimal points and no thousands separators",
                                in_quotes(cell)));
    }
}

}  // namespace rainshot
