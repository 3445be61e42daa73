#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/error.h"

namespace rainshot {

/// Throws an Error at `named_at` unless `file` is a regular file.
void require_file(const std::filesystem::path& file, const Location& named_at);

/// The bytes of a regular file. Throws Error.
std::string read_file(const std::filesystem::path& file, size_t max_megabytes);

std::string_view without_byte_order_mark(std::string_view text);

/// With Unix line ends and no byte order mark. Throws an Error that names `source`.
std::string plain_text(std::string_view bytes, const std::string& source);

/// Both of those.
std::string read_text_file(const std::filesystem::path& file, size_t max_megabytes);

/// The finite decimal number that is the whole of `text`, whatever the locale.
std::optional<double> parse_number(std::string_view text);

/// The same for a whole number, which may be spelled "0100", "100.0" or "1e2".
std::optional<int64_t> parse_integer(std::string_view text);

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Whether a shell takes the character as it is.
bool is_plain_in_shell(char letter);

/// One word for bash, on one line: sbatch refuses a script that holds a carriage return.
std::string shell_word(const std::string& text);

/// The user's text in quotes for a message: on one line, and cut short when long.
std::string in_quotes(std::string_view text);

}  // namespace rainshot
