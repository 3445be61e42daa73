#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rainshot {

/// Reads the numbers of one table, whose decimal mark may be a point or a comma.
class DecimalMarks {
public:
    /// `cell` must outlive this.
    std::optional<double> number_in(std::string_view cell, int line);
    /// Either mark may also group thousands, so this throws an Error in `source` unless the table
    /// leaves no doubt which is decimal.
    void check(char separator, const std::string& source) const;

private:
    struct Sighting {
        int line = 0;
        std::string_view cell;
    };

    std::optional<Sighting> first_comma_;
    std::optional<Sighting> first_point_;
    bool comma_is_decimal_ = false;
};

}  // namespace rainshot
