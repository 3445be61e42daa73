#pragma once

#include <span>

#include "base/params/parameter.h"

namespace rainshot {

/// Draws a control for each of a snapshot's `parameters`, but for the `idle` key paths. With a
/// `search`, only those whose key path holds it. Returns what the user changed, as
/// `key.path=VALUE`. Keyframes are read and set at `frame`.
std::vector<std::string> draw_controls(const std::vector<Parameter>& parameters,
                                       std::span<const std::string_view> idle,
                                       std::string_view search, int frame);

}  // namespace rainshot
