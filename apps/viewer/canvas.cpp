#include "canvas.h"

#include <imgui.h>

namespace rainshot {
namespace {

Vec2 vector_of(const ImVec2& point) {
    return {point.x, point.y};
}

}  // namespace

Canvas::Gesture Canvas::draw(std::array<int, 2> resolution, bool left_pans) {
    const ImGuiIO& io = ImGui::GetIO();
    const Vec2 room = vector_of(ImGui::GetWindowSize());
    ImGui::SetCursorPos({0, 0});
    const bool released = ImGui::InvisibleButton(
        "picture", ImGui::GetWindowSize(),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);

    Gesture gesture{.wheel = ImGui::IsItemHovered() ? io.MouseWheel : 0};
    if (ImGui::IsItemActive()) {
        if (ImGui::IsMouseDragging(ImGuiMouseButton_Right)) pan_ += vector_of(io.MouseDelta);
        if (ImGui::IsMouseDragging(ImGuiMouseButton_Left))
            (left_pans ? pan_ : gesture.drag) += vector_of(io.MouseDelta);
    }

    const Vec2 pixels(resolution[0], resolution[1]);
    scale_ = fit ? room.cwiseQuotient(pixels).minCoeff() : 1;
    const Vec2 size = (pixels * scale_).array().round();
    const Vec2 overhang = ((size - room) / 2).cwiseMax(0);
    pan_ = pan_.cwiseMin(overhang).cwiseMax(-overhang);
    const Vec2 corner =
        (vector_of(ImGui::GetWindowPos()) + (room - size) / 2 + pan_).array().floor();
    place_ = {static_cast<int>(corner.x()), static_cast<int>(corner.y()),
              static_cast<int>(size.x()), static_cast<int>(size.y())};

    const Vec2 pixel = (vector_of(io.MousePos) - corner) / scale_;
    if (released && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
        vector_of(ImGui::GetMouseDragDelta()).isZero() && Box{Vec2::Zero(), pixels}.contains(pixel))
        gesture.click = pixel;
    return gesture;
}

}  // namespace rainshot
