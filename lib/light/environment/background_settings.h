#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "base/core/curve.h"

namespace rainshot {

class Schema;

enum class Projection : uint8_t { automatic, equirect, plate };

struct BackgroundSettings {
    Projection projection = Projection::automatic;
    Curve exposure = 0.0;
    Curve pan = 0.0;
    Curve tilt = 0.0;
    std::optional<double> highlight_stops;
    std::filesystem::path surround;
    bool infer_surround = true;
    std::optional<double> field_of_view;
    bool level = false;
};

/// What is on the camera's side of the pane.
struct RoomSettings {
    std::array<Curve, 3> colour = {0.0, 0.0, 0.0};
    std::filesystem::path image;
    Curve exposure = 0.0;
    Curve pan = 0.0;
};

void describe(Schema& schema, BackgroundSettings& background);
void describe(Schema& schema, RoomSettings& room);

}  // namespace rainshot
