#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "base/core/curve.h"
#include "base/core/units.h"
#include "base/core/vector.h"

namespace rainshot {

class Schema;

enum class Quality : uint8_t { draft, final, reference };
inline constexpr std::array<std::string_view, 3> quality_names = {"draft", "final", "reference"};

struct RenderSettings {
    std::optional<int> samples;
    Curve shutter_angle = 180.0_deg;
    Curve dispersion = 0.0;
};

/// The glass as the light meets it.
struct GlazingSettings {
    double thickness = 4.0_mm;
    std::array<Curve, 3> tint = {1.0, 1.0, 1.0};
};

void describe(Schema& schema, RenderSettings& render);
void describe(Schema& schema, GlazingSettings& glazing);

inline Rgb colour_at(const std::array<Curve, 3>& colour, double frame) {
    return Eigen::Array3d(colour[0].at(frame), colour[1].at(frame), colour[2].at(frame))
        .cast<float>();
}

}  // namespace rainshot
