#pragma once

#include <imgui.h>

#include "base/params/parameter.h"

namespace rainshot {

inline constexpr ImU32 keyframe_colour = IM_COL32(255, 200, 70, 255);

/// The sign of a keyframe.
void draw_diamond(const ImVec2& centre, ImU32 colour, bool filled);

// Each of these returns any new value as YAML.

/// Draws the widget that suits a parameter's kind and its value at `frame`.
std::optional<std::string> draw_widget(const Parameter& parameter, int frame);
/// It sets or removes a keyframe at `frame`. A parameter that can have none gets a gap.
std::optional<std::string> draw_keyframe_button(const Parameter& parameter, int frame);

}  // namespace rainshot
