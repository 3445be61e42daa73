#include "io/files/frame_pattern.h"

#include <fmt/format.h>

#include <regex>

#include "base/core/error.h"

namespace rainshot {

std::optional<FramePattern> FramePattern::find_in(const std::filesystem::path& path) {
    // The look-aheads leave "take #2.png" and "100%done.png" as ordinary names.
    static const std::regex placeholder("(#+)(?![#0-9])|%0?([1-9])d|%d(?![a-zA-Z])");
    const std::string name = path.filename().string();
    std::smatch match;
    if (!std::regex_search(name, match, placeholder)) return std::nullopt;

    FramePattern pattern{path.parent_path(), match.prefix(), match.suffix()};
    if (match[1].matched) pattern.digits = match.length(1);
    if (match[2].matched) pattern.digits = std::stoul(match[2]);
    if (std::regex_search(pattern.suffix, placeholder)) {
        throw Error({path.string()}, "the name has two places for the frame number; keep one");
    }
    return pattern;
}

std::filesystem::path FramePattern::file(int number) const {
    return folder / fmt::format("{}{:0{}}{}", prefix, number, digits, suffix);
}

}  // namespace rainshot
