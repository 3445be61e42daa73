#pragma once

#include <string>
#include <string_view>

#include "base/params/schema.h"

// Give these a describe over fresh settings: what the fields hold is printed as their defaults.
namespace rainshot {

/// Markdown: a second-level heading and a table for each section.
std::string reference_tables(const Schema::Body& describe);

/// A draft-07 JSON Schema, with which editors complete and check a file.
std::string json_schema(const Schema::Body& describe, std::string_view title);

}  // namespace rainshot
