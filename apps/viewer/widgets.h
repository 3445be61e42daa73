#pragma once

#include "base/params/parameter.h"

namespace rainshot {

/// Draws the widget that suits a parameter's kind and present value. Returns any new value as YAML.
std::optional<std::string> draw_widget(const Parameter& parameter);

}  // namespace rainshot
