#include "base/core/text.h"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <fstream>

namespace rainshot {
namespace {

/// In the encoding that a byte order mark names, and otherwise UTF-8.
std::string decoded(std::string_view bytes) {
    const auto size = static_cast<int32_t>(bytes.size());
    UErrorCode status = U_ZERO_ERROR;
    int32_t mark = 0;
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): its size goes with it.
    const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), size, &mark, &status);
    std::string text;
    icu::UnicodeString(bytes.data() + mark, size - mark, encoding != nullptr ? encoding : "UTF-8")
        .toUTF8String(text);
    return text;
}

}  // namespace

void require_file(const std::filesystem::path& file, const Location& named_at) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored))
        throw Error(named_at, fmt::format("there is no file \"{}\"", file.string()));
}

std::string read_file(const std::filesystem::path& file, size_t max_megabytes) {
    const auto unreadable = [&](const std::string& cause) {
        return Error({file.string()}, "cannot be read: " + cause);
    };
    std::error_code failure;
    const auto status = std::filesystem::status(file, failure);
    if (failure) throw unreadable(failure.message());
    if (is_directory(status)) throw unreadable("it is a folder");
    if (!is_regular_file(status)) throw unreadable("it is not a regular file");
    const auto size = std::filesystem::file_size(file, failure);
    if (failure) throw unreadable(failure.message());
    if (size > max_megabytes << 20U) {
        throw unreadable(fmt::format("it is larger than {} MB", max_megabytes));
    }

    std::string bytes(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
        throw unreadable(std::generic_category().message(errno));
    }
    return bytes;
}

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::string plain_text(std::string_view bytes, const std::string& source) {
    std::string text = decoded(bytes);
    if (text.contains('\0')) throw Error({source}, "cannot be read: it is not UTF-8 text");
    for (size_t i = text.find('\r'); i != std::string::npos; i = text.find('\r', i + 1)) {
        if (text[i + 1] != '\n') text[i] = '\n';
    }
    std::erase(text, '\r');
    return text;
}

std::string read_text_file(const std::filesystem::path& file, size_t max_megabytes) {
    return plain_text(read_file(file, max_megabytes), file.string());
}

std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const auto [end, failure] = std::from_chars(text.begin(), text.end(), value);
    if (failure != std::errc() || end != text.end() || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::optional<int64_t> parse_integer(std::string_view text) {
    constexpr double exact_below = 0x1p53;
    const auto value = parse_number(text);
    if (!value || *value != std::floor(*value) || std::abs(*value) >= exact_below) {
        return std::nullopt;
    }
    return static_cast<int64_t>(*value);
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> items;
    for (size_t start = 0; start <= text.size(); start += items.back().size() + 1) {
        items.push_back(text.substr(start, text.find(separator, start) - start));
    }
    return items;
}

bool is_plain_in_shell(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("-_./=,:").contains(letter);
}

std::string shell_word(const std::string& text) {
    if (!text.empty() && std::ranges::all_of(text, is_plain_in_shell)) return text;
    std::string word = "'";
    for (const unsigned char letter : text) {
        if (letter == '\'') {
            word += R"('\'')";
        } else if (std::iscntrl(letter) != 0) {
            word += fmt::format(R"('$'\x{:02x}'')", letter);
        } else {
            word += static_cast<char>(letter);
        }
    }
    return word + "'";
}

std::string in_quotes(std::string_view text) {
    constexpr size_t longest = 60;
    std::string shown(text.substr(0, longest));
    std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' '; }, ' ');
    return fmt::format("\"{}{}\"", shown, text.size() > longest ? "..." : "");
}

}  // namespace rainshot
