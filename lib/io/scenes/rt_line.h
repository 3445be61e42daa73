#pragma once

#include <Eigen/Core>
#include <string_view>
#include <vector>

#include "base/core/error.h"
#include "base/params/schema.h"

namespace rainshot {

/// The fields of one line of a `.rt` file, taken from left to right. `what` names a field in the
/// located Error that a bad one gets.
class RtLine {
public:
    /// `text` must outlive this.
    RtLine(std::string_view text, Location where);

    bool done() const { return next_ == fields_.size(); }
    /// Whether a field with no commas comes next, and is not the last.
    bool number_precedes_more() const;

    std::string_view word(std::string_view what);
    double number(std::string_view what, const Range& range);
    /// `count` numbers with commas between them.
    std::vector<double> numbers(std::string_view what, size_t count, const Range& range);
    Eigen::Vector3d point(std::string_view what);
    /// The result is normalised.
    Eigen::Vector3d direction(std::string_view what);
    /// Reads channels in 0..255 and returns them in 0..1.
    Eigen::Vector3d colour();
    void expect_end();

    /// The error is located at the field that was taken last.
    Error fault(const std::string& cause) const;

private:
    std::string_view text_;
    Location where_;
    std::vector<std::string_view> fields_;
    size_t next_ = 0;
};

}  // namespace rainshot
