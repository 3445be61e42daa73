#pragma once

#include <optional>
#include <span>
#include <utility>

#include "base/core/grid.h"
#include "water/surface/one_lane.h"

namespace rainshot {

Box wet_area(std::span<const Primitive> primitives);

/// Finds where single rays meet the surface of any water on the pane.
class WaterMarcher {
public:
    struct Probe {
        float depth = -1;
        float step =
            1;  ///< No surface is nearer than this, or else it is a small fraction of a drop.
        /// It is zero where there is no water. Empty braces would leave Arm's vectors unset.
        Field<One> field{splat<One>(0), as_lanes(Vec3f::Zero()), splat<One>(0)};
        Group group;
    };

    struct Ray {
        Vec3f point, direction;
        float time;  ///< -0.5..0.5 while the shutter is open.
        float step;  ///< That of the `Probe` at its point.
        bool in_water;
    };

    struct Arrival {
        float distance;  ///< To the surface if it is `hit`; otherwise to the glass, or above all
                         ///< water.
        float step;
        std::optional<Probe> hit{};
    };

    explicit WaterMarcher(std::span<const Primitive> primitives);

    /// A `rising` ray is done with water that is already beneath it.
    Probe probe(const Vec3f& point, float time, bool rising = false) const;
    Arrival march(Ray ray) const;

private:
    std::pair<float, float> over_water(const Ray& ray, float end) const;
    Arrival settle(const Ray& ray, float near, float far, Probe there) const;

    Box wet_;
    float top_ = 0;
    double cell_size_;
    Grid<Groups> water_;
};

}  // namespace rainshot
