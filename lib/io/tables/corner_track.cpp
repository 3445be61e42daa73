#include "io/tables/corner_track.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/core/frame_list.h"
#include "base/core/text.h"
#include "io/tables/csv.h"
#include "io/tables/decimal_marks.h"

namespace rainshot {
namespace {

constexpr size_t max_track_megabytes = 64;
constexpr double furthest_pixel = 1e6;
constexpr std::array<std::string_view, 9> track_headings{"frame", "x1", "y1", "x2", "y2",
                                                         "x3",    "y3", "x4", "y4"};

struct Layout {
    char separator = ',';
    std::array<size_t, track_headings.size()> places{0, 1, 2, 3, 4, 5, 6, 7, 8};
    size_t width = track_headings.size();
};

std::vector<std::string_view> cells_of(std::string_view line, char separator) {
    std::vector<std::string_view> cells = first_csv_row(line, separator).cells;
    if (separator == ' ') std::erase(cells, "");
    return cells;
}

/// If the line names every column. "x1", "X 1" and "1.x" are the same.
std::optional<Layout> layout_of_header(std::string_view line, char separator) {
    std::vector<std::string> names;
    for (const std::string_view cell : cells_of(line, separator)) {
        std::string& name = names.emplace_back(letters_of(cell));
        if (name.size() == 2 && name[0] < name[1]) std::swap(name[0], name[1]);
    }
    Layout layout{.separator = separator, .width = names.size()};
    for (size_t i = 0; i < track_headings.size(); ++i) {
        if (std::ranges::count(names, track_headings[i]) != 1) return std::nullopt;
        layout.places[i] = std::ranges::find(names, track_headings[i]) - names.begin();
    }
    return layout;
}

bool is_row_of_numbers(std::string_view line, char separator) {
    const auto cells = cells_of(line, separator);
    return cells.size() == track_headings.size() &&
           std::ranges::all_of(cells, [](std::string_view cell) {
               return DecimalMarks().number_in(cell, 0).has_value();
           });
}

class TrackReader {
public:
    explicit TrackReader(std::string source) : source_(std::move(source)) {}

    CornerTrack read(std::string_view text) {
        for (const std::string_view line : split(text, '\n')) {
            ++line_;
            if (layout_ || begins_rows(line)) read_row(line);
        }
        if (lines_.empty()) {
            throw Error({source_},
                        "there are no corners in it; a track has rows of nine numbers: "
                        "frame,x1,y1,x2,y2,x3,y3,x4,y4");
        }
        marks_.check(layout_->separator, source_);
        CornerTrack track{.lines = lines_};
        for (size_t i = 0; i < keys_.size(); ++i) {
            std::ranges::sort(keys_[i], {}, &Key::frame);
            track.corners[i] = Curve(std::move(keys_[i]));
        }
        return track;
    }

private:
    Error fault(const std::string& cause) const { return {{source_, line_}, cause}; }

    /// Lines are titles until one is a header or a row. Returns whether it is a row.
    bool begins_rows(std::string_view line) {
        for (const char separator : {';', '\t', ',', ' '}) {
            if (is_row_of_numbers(line, separator)) {
                layout_ = {separator};
                return true;
            }
            layout_ = layout_of_header(line, separator);
            if (layout_) break;
        }
        return false;
    }

    void read_row(std::string_view line) {
        auto cells = cells_of(line, layout_->separator);
        if (cells.empty() || cells.front().starts_with('#')) return;
        if (cells.size() > layout_->width) {
            throw fault(fmt::format(
                "this row has {} cells, where {} are expected{}", cells.size(), layout_->width,
                layout_->separator == ',' ? "; decimal commas need semicolons between cells" : ""));
        }
        cells.resize(layout_->width);
        const auto cell = [&](size_t column) { return cells[layout_->places[column]]; };
        // A tracker that has lost the window leaves the frame's corners blank.
        const auto blank = [&](size_t place) { return cells[place].empty(); };
        if (std::all_of(layout_->places.begin() + 1, layout_->places.end(), blank)) return;

        const double frame = number_in(cell(0), 0, max_frame_number);
        if (frame != std::round(frame))
            throw fault(fmt::format("frame must be a whole number, not {}", in_quotes(cell(0))));
        const auto [first, is_new] = lines_.emplace(static_cast<int>(frame), line_);
        if (!is_new)
            throw fault(fmt::format("frame {} is already on line {}", first->first, first->second));
        for (size_t i = 0; i < keys_.size(); ++i) {
            keys_[i].push_back(
                {frame, number_in(cell(i + 1), i + 1, furthest_pixel), Ease::linear});
        }
    }

    double number_in(std::string_view cell, size_t column, double limit) {
        const auto value = marks_.number_in(cell, line_);
        if (value && std::abs(*value) <= limit) return *value;
        throw fault(fmt::format("{} must be a number within {:.0f} of 0, not {}",
                                track_headings[column], limit,
                                cell.empty() ? "blank" : in_quotes(cell)));
    }

    std::string source_;
    int line_ = 0;
    std::optional<Layout> layout_;
    DecimalMarks marks_;
    std::map<int, int> lines_;
    std::array<std::vector<Key>, 8> keys_;
};

}  // namespace

CornerTrack parse_corner_track(std::string_view text, const std::string& source) {
    return TrackReader(source).read(text);
}

CornerTrack read_corner_track(const std::filesystem::path& file) {
    return parse_corner_track(read_text_file(file, max_track_megabytes), file.string());
}

}  // namespace rainshot
