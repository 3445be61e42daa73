#include "canvas.h"

#include <imgui.h>

namespace rainshot {
namespace {

Vec2 vector_of(const ImVec2& point) {
    return {point.x, point.y};
}

ImVec2 point_of(const Vec2& vector) {
    return {static_cast<float>(vector.x()), static_cast<float>(vector.y())};
}

constexpr double handle_radius = 8;

}  // namespace

Vec2 Canvas::handle_of(const Vec2& pixel) const {
    const Vec2 corner = vector_of(ImGui::GetWindowPos());
    const Box room = Box{corner, corner + vector_of(ImGui::GetWindowSize())}.grown(-handle_radius);
    return on_screen(pixel).cwiseMax(room.low).cwiseMin(room.high);
}

const Marker* Canvas::marker_under_mouse(std::span<const Marker> markers) const {
    const Marker* nearest = nullptr;
    double least = 1.5 * handle_radius;
    for (const Marker& marker : markers) {
        const double distance = (handle_of(marker.pixel) - vector_of(ImGui::GetMousePos())).norm();
        if (marker.fixed || distance > least) continue;
        nearest = &marker;
        least = distance;
    }
    return nearest;
}

void Canvas::draw_markers(std::span<const Marker> markers) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Marker* hovered = marker_under_mouse(markers);
    // A dark edge keeps each mark visible over a white sky.
    for (const bool edge : {true, false}) {
        for (const Marker& marker : markers) {
            const ImU32 own = marker.kind == Marker::Kind::corner ? IM_COL32(90, 210, 255, 255)
                                                                  : IM_COL32(255, 200, 70, 255);
            const ImU32 colour = edge ? IM_COL32(0, 0, 0, 200) : own;
            const float wider = edge ? 2 : 0;
            const Vec2 handle = handle_of(marker.pixel);
            if (marker.line_to) {
                list.AddLine(point_of(on_screen(marker.pixel)),
                             point_of(on_screen(*marker.line_to)), colour, 1.5F + wider);
            }
            const double radius = handle_radius * (marker.kind == Marker::Kind::waypoint ? 0.6 : 1);
            list.AddCircle(point_of(handle), static_cast<float>(radius), colour, 20,
                           (&marker == hovered ? 4.0F : 2.0F) + wider);
            const Vec2 size = vector_of(ImGui::CalcTextSize(marker.label.c_str()));
            const Vec2 label =
                (handle + Vec2(12, 4))
                    .cwiseMin(vector_of(ImGui::GetWindowSize()) - size - Vec2(20, 4));
            if (edge && !marker.label.empty()) {
                list.AddRectFilled(point_of(label - Vec2(3, 1)),
                                   point_of(label + size + Vec2(3, 1)), colour);
            }
            if (!edge) list.AddText(point_of(label), colour, marker.label.c_str());
        }
    }
}

Canvas::Gesture Canvas::draw(std::array<int, 2> resolution, std::span<const Marker> markers,
                             bool left_pans) {
    const ImGuiIO& io = ImGui::GetIO();
    const Vec2 room = vector_of(ImGui::GetWindowSize());
    ImGui::SetCursorPos({0, 0});
    const bool released = ImGui::InvisibleButton(
        "picture", ImGui::GetWindowSize(),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);

    Gesture gesture{.wheel = ImGui::IsItemHovered() ? io.MouseWheel : 0};
    if (ImGui::IsItemActivated()) {
        const Marker* marker = marker_under_mouse(markers);
        held_ = marker != nullptr ? std::optional(*marker) : std::nullopt;
    }
    const bool moves = !vector_of(io.MouseDelta).isZero();
    if (ImGui::IsItemActive() || (ImGui::IsItemHovered() && moves))
        markers_until_ = Clock::now() + std::chrono::seconds(2);
    if (ImGui::IsItemActive() && held_ && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        const Vec2 dragged = vector_of(ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0));
        if (moves && !dragged.isZero()) {
            gesture.moved = held_;
            gesture.moved->pixel += dragged / scale_;
        }
    } else if (ImGui::IsItemActive()) {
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

    markers_drawn_ = !markers.empty() && Clock::now() <= markers_until_;
    if (markers_drawn_) draw_markers(markers);

    const Vec2 pixel = (vector_of(io.MousePos) - corner) / scale_;
    if (released && !held_ && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
        vector_of(ImGui::GetMouseDragDelta()).isZero() && Box{Vec2::Zero(), pixels}.contains(pixel))
        gesture.click = pixel;
    return gesture;
}

}  // namespace rainshot
