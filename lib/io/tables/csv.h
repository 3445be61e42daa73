#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rainshot {

struct CsvRow {
    std::vector<std::string_view> cells;  ///< Without padding, outer quotes or trailing blanks.
    size_t length = 0;                    ///< In the text, with the line break.
    bool unclosed_quote = false;
};

/// The row at the start of `text`. A quoted cell may hold separators and line breaks.
CsvRow first_csv_row(std::string_view text, char separator);

/// Any text as one cell between commas.
std::string csv_cell(std::string_view text);

/// What counts in a heading: "X (mm)" and "x_mm" are the same.
std::string letters_of(std::string_view heading);

}  // namespace rainshot
