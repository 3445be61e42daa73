#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "core/drop_record.h"

namespace rainshot {

/// Reads a CSV file with the columns x_mm, y_mm, radius_mm and contact_angle_deg, as programs or
/// spreadsheets save it. The other written columns give 0 when absent or blank. Throws Error.
std::vector<DropRecord> read_drop_table(const std::filesystem::path& file);

/// Every column, to 9 significant digits. An id of 0 is left blank.
std::string drop_table_text(std::span<const DropRecord> drops);

}  // namespace rainshot
