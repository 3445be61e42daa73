#pragma once

#include <optional>

#include "water/simulation/water.h"

namespace rainshot {

/// What a density matte does to the water. Without a matte it allows everything.
class Exclusion {
public:
    Exclusion(std::optional<MovingMatte> matte, double frame);

    /// Takes up the picture that the matte shows at `frame`.
    void advance_to(double frame);

    /// Whether a drop may land: by chance where the matte is grey, and never to touch its black.
    bool admits(const Drop& drop) const;
    /// The distance to the nearest black.
    double clearance(const Vec2& point) const;
    /// Bends a runner's heading so that it skirts the black.
    Vec2 deflected(const Drop& drop, const Vec2& heading) const;

private:
    std::optional<MovingMatte> matte_;
    int frame_ = 0;
    std::optional<Matte> density_;
    std::optional<Grid<float>> clearance_;
};

}  // namespace rainshot
