#include "controls.h"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>

#include "base/core/text.h"
#include "base/params/node.h"
#include "base/params/spelling.h"
#include "labels.h"
#include "widgets.h"

namespace rainshot {
namespace {

void explain_on_hover(const Parameter& parameter, const std::string& key_path) {
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(26 * ImGui::GetFontSize());
    ImGui::TextDisabled("%s", key_path.c_str());
    ImGui::TextUnformatted(parameter.help.c_str());
    if (parameter.keyframes)
        ImGui::TextDisabled("The diamond sets or removes a keyframe on this frame.");
    if (parameter.range.low < parameter.range.high)
        ImGui::TextDisabled("%s", spelling::range(parameter.range).c_str());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

struct Form {
    std::span<const std::string_view> idle;
    std::string search;
    int frame;
    std::vector<std::string> changes{};

    void draw(const std::vector<Parameter>& parameters, const std::string& section) {
        for (size_t i = 0; i < parameters.size(); ++i) {
            const Parameter& parameter = parameters[i];
            const std::string name = parameter.name.empty() ? std::to_string(i) : parameter.name;
            const std::string key_path = join_key_path(section, name);
            if (std::ranges::contains(idle, key_path)) continue;
            ImGui::PushID(key_path.c_str());
            if (!parameter.has_children()) {
                if (key_path.contains(search)) draw_key(parameter, key_path);
            } else if (search.empty()) {
                draw_section(parameter, name, key_path);
            } else {
                draw(parameter.children, key_path);
            }
            ImGui::PopID();
        }
    }

    void draw_section(const Parameter& section, const std::string& name,
                      const std::string& key_path) {
        const bool open = ImGui::TreeNodeEx(
            (section.name.empty() ? fmt::format("Number {}", std::stoi(name) + 1) : label_of(name))
                .c_str(),
            ImGuiTreeNodeFlags_Framed |
                (key_path == "camera" ? ImGuiTreeNodeFlags_DefaultOpen : 0));
        explain_on_hover(section, key_path);
        if (!open) return;
        draw(section.children, key_path);
        if (section.kind == Parameter::Kind::list && ImGui::Button("Add"))
            changes.push_back(fmt::format("{}.{}={{}}", key_path, section.children.size()));
        ImGui::TreePop();
    }

    void draw_key(const Parameter& parameter, const std::string& key_path) {
        constexpr float widget_width = 130;
        ImGui::BeginGroup();
        ImGui::AlignTextToFramePadding();
        ImGui::TextUnformatted(label_of(search.empty() ? parameter.name : key_path).c_str());
        const float button_width = ImGui::GetFrameHeight();
        if (ImGui::GetItemRectSize().x + widget_width + button_width <
            ImGui::GetContentRegionAvail().x)
            ImGui::SameLine();
        ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - widget_width - button_width);
        if (const auto value = draw_keyframe_button(parameter, frame))
            changes.push_back(key_path + '=' + *value);
        ImGui::SameLine(0, 0);
        ImGui::SetNextItemWidth(widget_width);
        if (const auto value = draw_widget(parameter, frame))
            changes.push_back(key_path + '=' + *value);
        ImGui::EndGroup();
        explain_on_hover(parameter, key_path);
    }
};

}  // namespace

std::vector<std::string> draw_controls(const std::vector<Parameter>& parameters,
                                       std::span<const std::string_view> idle,
                                       std::string_view search, int frame) {
    Form form{idle, lower_case(search), frame};
    std::ranges::replace(form.search, ' ', '_');
    form.draw(parameters, "");
    return form.changes;
}

}  // namespace rainshot
