#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "controls.h"
#include "viewer.h"
#include "widgets.h"

namespace rainshot {
namespace {

template <class Contents>
void fixed_window(const char* name, ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags,
                  Contents contents) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse);
    contents();
    ImGui::End();
}

/// The next widget follows on the same line.
bool button(const char* label, const char* key, bool enabled = true, float width = 0) {
    ImGui::BeginDisabled(!enabled);
    const bool pressed = ImGui::Button(label, {width, 0});
    ImGui::EndDisabled();
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", key);
    ImGui::SameLine();
    return pressed;
}

void draw_pass_menu(std::optional<Pass>& pass) {
    ImGui::SetNextItemWidth(110);
    const std::string name(pass ? info_of(*pass).name : "picture");
    if (!ImGui::BeginCombo("##pass", name.c_str(), ImGuiComboFlags_HeightLarge)) return;
    if (ImGui::Selectable("picture", !pass)) pass.reset();
    for (size_t i = 0; i < pass_table.size(); ++i) {
        const auto each = static_cast<Pass>(i);
        if (ImGui::Selectable(std::string(pass_names[i]).c_str(), pass == each)) pass = each;
        if (ImGui::IsItemHovered())
            ImGui::SetTooltip("%s", std::string(info_of(each).help).c_str());
    }
    ImGui::EndCombo();
}

}  // namespace

void Viewer::draw() {
    constexpr float margin = 16;
    const ImVec2 whole = ImGui::GetIO().DisplaySize;
    const ImVec2 picture(std::max(whole.x - panel_width, 1.0F),
                         std::max(whole.y - bar_height, 1.0F));
    fixed_window("picture", {0, 0}, picture,
                 ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus,
                 [&] { draw_picture(); });
    fixed_window("bar", {0, picture.y}, {picture.x, bar_height}, 0, [&] { draw_bar(); });
    fixed_window("panel", {picture.x, 0}, {panel_width, whole.y}, 0, [&] { draw_panel(); });
    if (error().empty()) return;
    ImGui::PushStyleColor(ImGuiCol_WindowBg, {0.45F, 0.08F, 0.08F, 1});
    fixed_window("fault", {margin, margin}, {picture.x - 2 * margin, 0},
                 ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing,
                 [&] { ImGui::TextWrapped("%s", error().c_str()); });
    ImGui::PopStyleColor();
}

void Viewer::draw_picture() {
    constexpr double turn_per_pixel = 0.005;
    // A window's corners fix the camera.
    const bool orbits = !shot().fitted_window;
    const auto [click, moved, drag, wheel] =
        canvas_.draw(shot().resolution, markers_of(shot(), shown_frame()), !orbits);
    if (moved) {
        const auto change =
            marker_moved(shot(), edited_.parameters(), shown_frame(), *moved, moved->pixel);
        if (change) edited_.change({*change});
    }
    if (click && ImGui::GetIO().KeyShift) {
        edited_.change(waypoint_at(shot(), request_.frame, *click));
    } else if (click && !shot().scene_alone()) {
        if (const auto hero = hero_at(shot(), request_.frame, *click)) edited_.change({*hero});
    }
    if (orbits && (wheel != 0 || !drag.isZero()))
        move_camera({.orbit = Vec2(-drag.x(), drag.y()) * turn_per_pixel, .dolly = wheel / 8});
}

void Viewer::draw_timeline() {
    const FrameList& frames = shot().frames;
    auto index =
        static_cast<int>(std::ranges::lower_bound(frames, request_.frame) - frames.begin());
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderInt("##timeline", &index, 0, static_cast<int>(frames.size()) - 1,
                         fmt::format("frame {}", request_.frame).c_str(),
                         ImGuiSliderFlags_NoInput)) {
        request_.frame = frames[index];
        request_.playing = false;
    }

    // The slider's grab is centred on its frame, and keeps a little inside the ends.
    const float width = ImGui::GetItemRectSize().x - 4;
    const float grab =
        std::max(width / static_cast<float>(frames.size()), ImGui::GetStyle().GrabMinSize);
    for (const double frame : edited_.keyframes()) {
        if (frame < frames.front() || frame > frames.back()) continue;
        const auto place =
            static_cast<float>(std::ranges::lower_bound(frames, frame) - frames.begin());
        const float share = place / std::max(static_cast<float>(frames.size()) - 1, 1.0F);
        draw_diamond({ImGui::GetItemRectMin().x + 2 + grab / 2 + share * (width - grab),
                      ImGui::GetItemRectMax().y - 4},
                     keyframe_colour, true);
    }
}

void Viewer::draw_bar() {
    draw_timeline();
    const bool moves = shot().frames.size() > 1;
    if (button("<", "Left", moves)) step(-1);
    if (button(request_.playing ? "Pause###play" : "Play###play", "Space", moves, 56))
        request_.playing = !request_.playing;
    if (button(">", "Right", moves)) step(1);
    if (button("Fit", "F", !canvas_.fit)) canvas_.fit = true;
    if (button("100%", "1", canvas_.fit)) canvas_.fit = false;
    if (!shot().scene_alone()) {
        draw_pass_menu(request_.pass);
        ImGui::SameLine();
    }
    if (button("Save frame", "Ctrl+E")) save_frame();

    std::string status = fmt::format(" {}x{} at {:.0f}%  {}", shot().resolution[0],
                                     shot().resolution[1], 100 * canvas_.scale(), state());
    if (phase_ == RenderPhase::playing)
        status += fmt::format(" {:.1f} fps", timings_.frames_per_second());
    ImGui::TextUnformatted(status.c_str());
    ImGui::SameLine();
    ImGui::TextDisabled(" %s", notice_.c_str());
}

void Viewer::draw_panel() {
    const bool changed = !edited_.changes().empty();
    if (button("Save", "Ctrl+S", changed && edited_.can_be_saved())) save_changes();
    if (button("Copy as --set", "Ctrl+C")) copy_flags();
    if (button("Take back", "Ctrl+Z", changed)) edited_.undo();
    ImGui::TextDisabled("%zu unsaved", edited_.changes().size());
    if (ImGui::IsItemHovered() && changed) ImGui::SetTooltip("%s", edited_.as_flags().c_str());
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##search", "Find a key", &search_);

    const std::string hints = fmt::format(
        "{}{}{}Ctrl+click a slider to type a value.",
        shot().scene_alone() ? "" : "Click to place a hero drop; Shift+click for its path.\n",
        shot().scene.present || shot().fitted_window
            ? ""
            : "Drag to orbit, and scroll to come closer.\n",
        shot().scene.present ? "Drag to orbit; W A S D Q E move the camera.\n"
                               "C, T, B: checker, texture, bump.\n"
                             : "");
    ImGui::BeginChild("controls", {0, -ImGui::CalcTextSize(hints.c_str()).y - 6});
    const auto changes =
        draw_controls(edited_.parameters(), shot().idle_keys(), search_, shown_frame());
    ImGui::EndChild();
    ImGui::TextDisabled("%s", hints.c_str());
    if (!changes.empty()) edited_.change(changes);
}

}  // namespace rainshot
