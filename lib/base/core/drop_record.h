#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace rainshot {

enum class WaterKind : uint8_t { drop, stream, film };
inline constexpr std::array<std::string_view, 3> water_kind_names = {"drop", "stream", "film"};

/// One row of a drop table, in pane coordinates.
struct DropRecord {
    double x = 0;
    double y = 0;
    double radius = 0;  ///< Of a disc with the same wetted area.
    double contact_angle = 0;
    uint32_t id = 0;
    double volume = 0;
    double velocity_x = 0;
    double velocity_y = 0;
    /// In the frame, from its top left. They are NaN behind the camera.
    double pixel_x = 0;
    double pixel_y = 0;
    double pixel_radius = 0;
    WaterKind kind = WaterKind::drop;

    bool operator==(const DropRecord&) const = default;
};

}  // namespace rainshot
