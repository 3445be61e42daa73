#include "io/tables/csv.h"

#include <algorithm>
#include <cctype>

#include "base/core/text.h"

namespace rainshot {
namespace {

std::string_view unquoted(std::string_view cell) {
    cell = trim(cell);
    if (cell.size() < 2 || cell.front() != '"' || cell.back() != '"') return cell;
    return trim(cell.substr(1, cell.size() - 2));
}

}  // namespace

CsvRow first_csv_row(std::string_view text, char separator) {
    CsvRow row;
    size_t start = 0;
    size_t end = 0;
    bool quoted = false;
    for (; end < text.size() && (quoted || text[end] != '\n'); ++end) {
        if (text[end] == '"') {
            // A quote inside a bare cell, as in 5" pane, is only a character.
            quoted = !quoted && trim(text.substr(start, end + 1 - start)).starts_with('"');
        } else if (text[end] == separator && !quoted) {
            row.cells.push_back(unquoted(text.substr(start, end - start)));
            start = end + 1;
        }
    }
    row.cells.push_back(unquoted(text.substr(start, end - start)));
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    row.length = std::min(end + 1, text.size());
    row.unclosed_quote = quoted;
    return row;
}

std::string csv_cell(std::string_view text) {
    if (text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
    std::string cell = "\"";
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

std::string letters_of(std::string_view heading) {
    std::string letters = lower_case(heading);
    std::erase_if(letters, [](unsigned char letter) { return std::isalnum(letter) == 0; });
    return letters;
}

}  // namespace rainshot
