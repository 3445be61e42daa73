#pragma once

#include <optional>
#include <string>
#include <vector>

namespace rainshot {

/// A program and its arguments.
using Arguments = std::vector<std::string>;

/// Runs a program from $PATH, with no shell, and gives it `input`. Returns what it printed, or
/// nothing if it failed; its own complaints go to standard error. Throws Error if it cannot start.
std::optional<std::string> output_of(Arguments command, const std::string& input = "");

}  // namespace rainshot
