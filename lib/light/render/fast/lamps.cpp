#include "light/render/fast/lamps.h"

#include <cmath>

#include "base/core/noise.h"

namespace rainshot {

std::vector<Lamp> LampSearch::make() const {
    constexpr size_t most_lamps = 400;
    const double cell = cell_size(frame, cone);
    const Raster raster = frame.coarser(cell / frame.step, static_cast<int>(cone / cell) + 1);
    const Image view = environment.view(raster);

    // Fainter lamps add less than a level of 8 bits to their discs.
    const auto faintest = static_cast<float>(0.002 * pi * square(cone / cell));
    std::vector<Lamp> lamps;
    for (int y = 0; y < raster.height; ++y) {
        for (int x = 0; x < raster.width; ++x) {
            const Rgb light(view[0].at(x, y), view[1].at(x, y), view[2].at(x, y));
            if (light.maxCoeff() > faintest)
                lamps.push_back({raster.slope_at(x + 0.5, y + 0.5), light});
        }
    }
    float threshold = faintest;
    if (lamps.size() > most_lamps) {
        std::vector<float> peaks;
        peaks.reserve(lamps.size());
        for (const Lamp& lamp : lamps) peaks.push_back(lamp.power.maxCoeff());
        std::ranges::nth_element(peaks, peaks.begin() + most_lamps, std::ranges::greater{});
        threshold = peaks[most_lamps];
        std::erase_if(lamps, [&](const Lamp& lamp) { return lamp.power.maxCoeff() <= threshold; });
    }
    // A lamp joins the list gradually, so nothing pops as a plate moves.
    for (Lamp& lamp : lamps) {
        lamp.power *=
            static_cast<float>(square(cell) * smoothstep(1, 2, lamp.power.maxCoeff() / threshold));
    }
    return lamps;
}

}  // namespace rainshot
