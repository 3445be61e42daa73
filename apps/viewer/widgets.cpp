#include "widgets.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

#include "base/core/text.h"
#include "base/params/edit.h"
#include "base/params/spelling.h"
#include "base/params/yaml.h"
#include "keyed_value.h"

namespace rainshot {
namespace {

using Kind = Parameter::Kind;
using Yaml = std::optional<std::string>;

constexpr const char* no_label = "##value";

Yaml typed(std::string text) {
    const bool entered = ImGui::InputTextWithHint(
        no_label, "omitted", &text,
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    return entered ? Yaml(text) : std::nullopt;
}

/// The path is made absolute, so that the flag works from any folder.
Yaml typed_path(const std::string& path) {
    const Yaml text = typed(path);
    if (!text) return std::nullopt;
    if (text->empty() || names_built_in_config(*text)) return yaml_quoted(*text);
    return yaml_quoted(std::filesystem::absolute(*text).string());
}

/// Returns nothing if the value is omitted or infinite.
std::vector<double> plain_numbers(const YamlNode& value) {
    std::vector<double> numbers;
    for (const YamlNode& item :
         value.kind == YamlNode::Kind::list ? value.children : std::vector{value}) {
        const auto number = parse_number(item.text);
        if (!number) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

/// Returns whether the user changed `numbers`.
bool slide(const Parameter& parameter, std::vector<double>& numbers) {
    constexpr double widest_slider = 2e4;
    const bool whole = parameter.kind == Kind::integer;
    const char* format = whole ? "%.0f" : "%.4g";
    const auto [low, high] = std::pair(parameter.range.low, parameter.range.high);
    const auto count = static_cast<int>(numbers.size());
    if (high - low > widest_slider || count > 1) {
        const double step = std::max(0.005 * std::abs(numbers[0]), whole ? 0.1 : 0.01);
        return ImGui::DragScalarN(no_label, ImGuiDataType_Double, numbers.data(), count,
                                  static_cast<float>(step), &low, &high, format);
    }
    const bool spans_decades = low > 0 && high > 30 * low;
    return ImGui::SliderScalar(no_label, ImGuiDataType_Double, numbers.data(), &low, &high, format,
                               spans_decades ? ImGuiSliderFlags_Logarithmic : 0);
}

Yaml slid(const Parameter& parameter, std::vector<double> numbers) {
    if (!slide(parameter, numbers)) return std::nullopt;
    std::vector<std::string> words(numbers.size());
    std::ranges::transform(numbers, words.begin(), spelling::number);
    return words.size() == 1 ? words[0] : fmt::format("[{}]", fmt::join(words, ", "));
}

Yaml chosen(const Parameter& parameter, const YamlNode& value) {
    const bool several = parameter.kind == Kind::choices;
    std::vector<std::string> names;
    for (const YamlNode& item : several ? value.children : std::vector{value})
        names.push_back(item.text);
    const auto listed = [&] { return fmt::format("{}", fmt::join(names, ", ")); };
    if (!ImGui::BeginCombo(no_label, listed().c_str())) return std::nullopt;
    Yaml choice;
    for (const std::string& name : parameter.names) {
        if (!ImGui::Selectable(name.c_str(), std::ranges::contains(names, name))) continue;
        if (std::erase(names, name) == 0) names.push_back(name);
        choice = several ? '[' + listed() + ']' : name;
    }
    ImGui::EndCombo();
    return choice;
}

}  // namespace

void draw_diamond(const ImVec2& centre, ImU32 colour, bool filled) {
    constexpr float radius = 5;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    filled ? list.AddNgonFilled(centre, radius + 1, colour, 4)
           : list.AddNgon(centre, radius, colour, 4, 1.5F);
}

Yaml draw_keyframe_button(const Parameter& parameter, int frame) {
    const float side = ImGui::GetFrameHeight();
    const bool pressed = ImGui::InvisibleButton("##keyframe", {side, side});
    const std::optional<KeyedValue> value = KeyedValue::of(parameter);
    if (!value) return std::nullopt;
    const std::set<double> frames = value->frames();
    const ImVec2 corner = ImGui::GetItemRectMin();
    draw_diamond({corner.x + side / 2, corner.y + side / 2},
                 frames.empty() ? ImGui::GetColorU32(ImGuiCol_TextDisabled) : keyframe_colour,
                 frames.contains(frame));
    return pressed ? Yaml(value->with_keyframe_toggled(frame)) : std::nullopt;
}

Yaml draw_widget(const Parameter& parameter, int frame) {
    if (const auto keyed = KeyedValue::of(parameter); keyed && parameter.kind != Kind::corners) {
        std::vector<double> numbers = keyed->at(frame);
        if (std::isfinite(numbers[0]))
            return slide(parameter, numbers) ? Yaml(keyed->with(frame, numbers)) : std::nullopt;
        const Yaml text = typed("inf");
        const auto number = parse_number(text.value_or(""));
        return number ? keyed->with(frame, {*number}) : text;
    }
    const YamlNode value = parse_yaml(parameter.default_json, {parameter.name, {}});
    switch (parameter.kind) {
        case Kind::flag: {
            bool on = value.text == "true";
            return ImGui::Checkbox(no_label, &on) ? Yaml(on ? "true" : "false") : std::nullopt;
        }
        case Kind::choice:
        case Kind::choices:
            return chosen(parameter, value);
        case Kind::path:
            return typed_path(value.text);
        case Kind::paths:
            return typed_path(value.children.empty() ? "" : value.children[0].text);
        case Kind::text:
        case Kind::frames:
        case Kind::rate: {
            const Yaml text = typed(value.text);
            return text ? yaml_quoted(*text) : text;
        }
        case Kind::integer:
        case Kind::number:
        case Kind::numbers:
            if (const auto numbers = plain_numbers(value); !numbers.empty())
                return slid(parameter, numbers);
            [[fallthrough]];
        default:
            return typed(parameter.default_json);
    }
}

}  // namespace rainshot
