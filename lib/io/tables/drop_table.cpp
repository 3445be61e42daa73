#include "io/tables/drop_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <unordered_map>

#include "base/core/error.h"
#include "base/core/text.h"
#include "base/core/units.h"
#include "io/tables/csv.h"
#include "io/tables/decimal_marks.h"

namespace rainshot {
namespace {

constexpr size_t max_rows = 2'000'000;
constexpr size_t max_file_megabytes = 512;
constexpr int max_title_lines = 100;
constexpr int64_t max_id = 16'777'215;  // A float channel holds no larger id exactly.
constexpr double huge = std::numeric_limits<double>::max();

struct Column {
    std::string_view name;
    double DropRecord::* member = nullptr;  ///< Null for the id.
    double unit = 1;
    double low = -huge;
    double high = huge;
    std::string_view expected = "a number";
};

constexpr size_t required_columns = 4;
/// The rest are only written.
constexpr size_t read_columns = 8;
constexpr std::string_view kind_heading = "kind";
constexpr std::array<Column, 11> columns{{
    {"x_mm", &DropRecord::x, unit::mm, -1e5, 1e5, "a number from -100000 to 100000"},
    {"y_mm", &DropRecord::y, unit::mm, -1e5, 1e5, "a number from -100000 to 100000"},
    {"radius_mm", &DropRecord::radius, unit::mm, 0.001, 50, "a number from 0.001 to 50"},
    {"contact_angle_deg", &DropRecord::contact_angle, unit::deg, 0.1, 90,
     "a number from 0.1 to 90"},
    {.name = "id", .expected = "a whole number from 1 to 16777215"},
    {"volume_ul", &DropRecord::volume, unit::microlitre, 0, huge, "a number, 0 or more"},
    {"vx_mm_s", &DropRecord::velocity_x, unit::mm},
    {"vy_mm_s", &DropRecord::velocity_y, unit::mm},
    {"x_px", &DropRecord::pixel_x},
    {"y_px", &DropRecord::pixel_y},
    {"radius_px", &DropRecord::pixel_radius},
}};

/// A line taken as the header.
struct Header {
    int line = 0;
    char separator = ',';
    size_t width = 0;
    std::array<std::optional<size_t>, read_columns> places{};
    std::optional<size_t> kind_place{};
    std::string_view repeated{};

    size_t required_found() const {
        return required_columns -
               std::count(places.begin(), places.begin() + required_columns, std::nullopt);
    }
};

Header as_header(std::string_view text, int line, char separator) {
    const CsvRow row = first_csv_row(text, separator);
    Header header{line, separator, row.cells.size()};
    for (size_t place = 0; place < row.cells.size(); ++place) {
        const auto* column =
            std::ranges::find(columns, letters_of(row.cells[place]),
                              [](const Column& known) { return letters_of(known.name); });
        if (letters_of(row.cells[place]) == kind_heading) header.kind_place = place;
        if (column >= columns.begin() + read_columns) continue;
        auto& known_place = header.places.at(column - columns.begin());
        if (known_place) header.repeated = column->name;
        known_place = place;
    }
    return header;
}

class TableReader {
public:
    TableReader(std::string_view text, std::string source)
        : rest_(text), source_(std::move(source)) {}

    std::vector<DropRecord> read() {
        find_header();
        std::vector<DropRecord> drops;
        while (!rest_.empty()) {
            const CsvRow row = first_csv_row(rest_, header_.separator);
            if (row.unclosed_quote) throw fault(line_, "a quote is never closed");
            if (!row.cells.empty() && is_a_drop(row)) drops.push_back(drop_in(row));
            if (drops.size() > max_rows) {
                throw fault(line_, fmt::format("a table holds at most {} drops", max_rows));
            }
            skip(row.length);
        }
        marks_.check(header_.separator, source_);
        return drops;
    }

private:
    Error fault(int line, const std::string& cause) const { return {{source_, line}, cause}; }

    void skip(size_t length) {
        line_ += static_cast<int>(std::ranges::count(rest_.substr(0, length), '\n'));
        rest_.remove_prefix(std::min(length, rest_.size()));
    }

    /// The first line with every required heading; failing that, the fault is the nearest miss's.
    void find_header() {
        while (line_ <= max_title_lines && header_.required_found() < required_columns &&
               !rest_.empty()) {
            const std::string_view text = rest_.substr(0, rest_.find('\n'));
            for (const char separator : {',', ';', '\t'}) {
                const Header header = as_header(text, line_, separator);
                if (header.required_found() > header_.required_found()) header_ = header;
            }
            skip(text.size() + 1);
        }
        for (size_t i = 0; i < required_columns; ++i) {
            if (header_.places.at(i)) continue;
            throw fault(header_.line,
                        fmt::format("there is no column \"{}\"; a drop table needs the header "
                                    "x_mm,y_mm,radius_mm,contact_angle_deg",
                                    columns.at(i).name));
        }
        if (!header_.repeated.empty()) {
            throw fault(header_.line, fmt::format("two columns are \"{}\"", header_.repeated));
        }
    }

    /// A table that we wrote also lists streams and films, which cannot be placed.
    bool is_a_drop(const CsvRow& row) const {
        const size_t place = header_.kind_place.value_or(row.cells.size());
        return place >= row.cells.size() ||
               std::count(water_kind_names.begin() + 1, water_kind_names.end(),
                          lower_case(row.cells[place])) == 0;
    }

    DropRecord drop_in(const CsvRow& row) {
        if (row.cells.size() > header_.width) {
            throw fault(line_, fmt::format("this row has {} cells, but the header has {}{}",
                                           row.cells.size(), header_.width,
                                           header_.separator == ','
                                               ? "; decimal commas need semicolons between cells"
                                               : ""));
        }
        DropRecord drop;
        for (size_t i = 0; i < read_columns; ++i) {
            const Column& column = columns.at(i);
            const size_t place = header_.places.at(i).value_or(row.cells.size());
            const std::string_view cell = place < row.cells.size() ? row.cells[place] : "";
            if (cell.empty() && i >= required_columns) continue;
            if (column.member == nullptr) {
                drop.id = id_in(cell, column);
            } else {
                drop.*column.member = number_in(cell, column);
            }
        }
        return drop;
    }

    Error mismatch(std::string_view cell, const Column& column) const {
        return fault(line_, fmt::format("{} must be {}, not {}", column.name, column.expected,
                                        cell.empty() ? "blank" : in_quotes(cell)));
    }

    uint32_t id_in(std::string_view cell, const Column& column) {
        const auto id = parse_integer(cell);
        if (!id || *id < 1 || *id > max_id) throw mismatch(cell, column);
        const auto [first, is_new] = id_lines_.emplace(*id, line_);
        if (!is_new) {
            throw fault(line_, fmt::format("id {} is already on line {}", *id, first->second));
        }
        return static_cast<uint32_t>(*id);
    }

    double number_in(std::string_view cell, const Column& column) {
        const auto value = marks_.number_in(cell, line_);
        if (!value || *value < column.low || *value > column.high) throw mismatch(cell, column);
        return *value * column.unit;
    }

    std::string_view rest_;
    std::string source_;
    int line_ = 1;
    Header header_;
    std::unordered_map<int64_t, int> id_lines_;
    DecimalMarks marks_;
};

}  // namespace

std::vector<DropRecord> parse_drop_table(std::string_view text, const std::string& source) {
    return TableReader(text, source).read();
}

std::vector<DropRecord> read_drop_table(const std::filesystem::path& file) {
    return parse_drop_table(read_text_file(file, max_file_megabytes), file.string());
}

std::vector<std::string_view> drop_table_headings() {
    std::vector<std::string_view> headings(columns.size());
    std::ranges::transform(columns, headings.begin(), &Column::name);
    headings.push_back(kind_heading);
    return headings;
}

void append_numbers(const DropRecord& drop, std::vector<double>& numbers) {
    for (const Column& column : columns)
        numbers.push_back(column.member != nullptr ? drop.*column.member / column.unit : drop.id);
}

std::string drop_table_text(std::span<const DropRecord> drops) {
    std::string text = fmt::format("{}\n", fmt::join(drop_table_headings(), ","));
    std::vector<double> numbers;
    for (const DropRecord& drop : drops) {
        numbers.clear();
        append_numbers(drop, numbers);
        for (size_t i = 0; i < columns.size(); ++i) {
            const bool blank =
                std::isnan(numbers[i]) || (columns[i].member == nullptr && drop.id == 0);
            if (!blank) fmt::format_to(std::back_inserter(text), "{:.9g}", numbers[i]);
            text += ',';
        }
        text += water_kind_names.at(static_cast<size_t>(drop.kind));
        text += '\n';
    }
    return text;
}

}  // namespace rainshot
