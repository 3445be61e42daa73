#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/drop_record.h"

namespace rainshot {

/// Reads a CSV file with the columns x_mm, y_mm, radius_mm and contact_angle_deg, as programs or
/// spreadsheets save it. The other written columns give 0 when absent or blank. Throws Error.
std::vector<DropRecord> read_drop_table(const std::filesystem::path& file);
/// The same from plain text. Errors are located in `source`.
std::vector<DropRecord> parse_drop_table(std::string_view text, const std::string& source);

/// The last is that of the kind, and the others are of numbers.
std::vector<std::string_view> drop_table_headings();
/// Those numbers, in the units of their headings.
void append_numbers(const DropRecord& drop, std::vector<double>& numbers);

/// Every column, to 9 significant digits. An id of 0 and a NaN are left blank.
std::string drop_table_text(std::span<const DropRecord> drops);

}  // namespace rainshot
