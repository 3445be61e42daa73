#include "io/scenes/rt_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/core/text.h"
#include "base/params/spelling.h"
#include "io/scenes/imported_scene.h"

namespace rainshot {

RtLine::RtLine(std::string_view text, Location where)
    : text_(text.substr(0, std::min(text.find('#'), text.find("//")))), where_(std::move(where)) {
    constexpr std::string_view blanks = " \t\v\f";
    constexpr size_t most_fields = 16;  // No element has this many.
    size_t start = text_.find_first_not_of(blanks);
    while (start != std::string_view::npos && fields_.size() < most_fields) {
        const size_t end = text_.find_first_of(blanks, start);
        const std::string_view piece = text_.substr(start, end - start);
        if (!fields_.empty() && (fields_.back().ends_with(',') || piece.starts_with(','))) {
            fields_.back() = {fields_.back().begin(), piece.end()};
        } else {
            fields_.push_back(piece);
        }
        start = text_.find_first_not_of(blanks, end);
    }
}

bool RtLine::number_precedes_more() const {
    return next_ + 1 < fields_.size() && !fields_[next_].contains(',');
}

std::string_view RtLine::word(std::string_view what) {
    if (done()) {
        throw fault(
            fmt::format("the line ends at {}, without {}", in_quotes(fields_.back()), what));
    }
    return fields_[next_++];
}

std::vector<double> RtLine::numbers(std::string_view what, size_t count, const Range& range) {
    const std::string_view field = word(what);
    const auto mismatch = [&] {
        const std::string kind =
            count == 1 ? "a number" : fmt::format("{} numbers, with commas between,", count);
        return fault(fmt::format("{} must be {} from {}, not {}", what, kind,
                                 spelling::range(range), in_quotes(field)));
    };
    if (std::cmp_not_equal(std::ranges::count(field, ',') + 1, count)) throw mismatch();
    std::vector<double> values;
    for (const std::string_view piece : split(field, ',')) {
        const auto value = parse_number(trim(piece));
        if (!value || *value < range.low || *value > range.high) throw mismatch();
        values.push_back(*value * range.unit);
    }
    return values;
}

double RtLine::number(std::string_view what, const Range& range) {
    return numbers(what, 1, range).front();
}

Eigen::Vector3d RtLine::point(std::string_view what) {
    return Eigen::Vector3d(numbers(what, 3, {-largest_coordinate, largest_coordinate}).data());
}

Eigen::Vector3d RtLine::direction(std::string_view what) {
    const Eigen::Vector3d vector = point(what);
    if (std::isnormal(vector.squaredNorm())) return vector.normalized();
    throw fault(fmt::format("{} {} has no length", what, in_quotes(fields_[next_ - 1])));
}

Eigen::Vector3d RtLine::colour() {
    return Eigen::Array3d(numbers("the colour", 3, {0, 255}).data()).floor() / 255;
}

void RtLine::expect_end() {
    if (done()) return;
    throw fault(fmt::format("unexpected {}; private extensions of .rt are not read",
                            in_quotes(word("more"))));
}

Error RtLine::fault(const std::string& cause) const {
    const auto column = static_cast<int>(fields_[next_ - 1].begin() - text_.begin()) + 1;
    return {{where_.source, where_.line, column}, cause};
}

}  // namespace rainshot
