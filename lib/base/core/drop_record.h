#pragma once

#include <cstdint>

namespace rainshot {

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

    bool operator==(const DropRecord&) const = default;
};

}  // namespace rainshot
