#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace rainshot {

/// A path whose file name has a place for the frame number.
struct FramePattern {
    std::filesystem::path folder;
    std::string prefix;
    std::string suffix;
    size_t digits = 1;  ///< Shorter numbers are padded with zeros.

    /// Finds `####` or `%04d`, of any width, in the file name. Throws Error if there are two.
    static std::optional<FramePattern> find_in(const std::filesystem::path& path);

    std::filesystem::path file(int number) const;
    /// The file name as a user would type it.
    std::string name() const { return prefix + std::string(digits, '#') + suffix; }
};

}  // namespace rainshot
