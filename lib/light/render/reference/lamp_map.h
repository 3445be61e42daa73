#pragma once

#include <vector>

#include "light/render/frame_inputs.h"

namespace rainshot {

/// Where the dry pane shows light that stands out from its surroundings. Rays aimed there make
/// bokeh converge. It only guides them, so an error in it is noise and never bias.
class LampMap {
public:
    explicit LampMap(const FrameInputs& inputs);

    /// The part of the map that one pixel sees through the lens, as a distribution of slopes.
    class Window {
    public:
        Window(const LampMap& map, const Vec2& centre);

        /// Roughly how much of the pixel's light comes from lamps. If none, there is no
        /// distribution.
        double share() const { return share_; }
        /// From a point in the unit square. Points that are spread evenly stay so.
        Vec2 slope_for(const Vec2& uniform) const;
        /// For each unit of area in slope.
        double density(const Vec2& slope) const;

    private:
        struct Row {
            int first, end;
            double sum_before, sum;
        };

        const LampMap& map_;
        int top_ = 0;
        std::vector<Row> rows_;
        double sum_ = 0;
        double share_ = 0;
    };

private:
    /// The running sums along a row of cells, from 0.
    const double* sums(int y) const { return &sums_[static_cast<size_t>(y) * (cells_.width + 1)]; }
    double luminance(const Vec2& slope, double blur) const;

    const FrameInputs& inputs_;
    double reach_;  ///< In slope, from a pixel's centre to the furthest that it sees.
    Raster cells_;
    std::vector<double> sums_;
};

}  // namespace rainshot
