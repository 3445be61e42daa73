#include "light/render/fast/lamps.h"

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"

namespace rainshot {

std::vector<Lamp> LampSearch::make() const {
    constexpr size_t most_lamps = 400;
    const double cell = cell_size(frame, cone);
    const Raster raster = frame.coarser(cell / frame.step, static_cast<int>(cone / cell) + 1);
    const Image view = environment.view(raster);

    // Fainter lamps add less than a level of 8 bits to their discs.
    auto threshold = static_cast<float>(0.002 * pi * square(cone / cell));
    std::vector<Lamp> lamps;
    const auto keep_the_brightest = [&] {
        std::vector<float> peaks(lamps.size());
        std::ranges::transform(lamps, peaks.begin(),
                               [](const Lamp& lamp) { return lamp.power.maxCoeff(); });
        std::ranges::nth_element(peaks, peaks.begin() + most_lamps, std::ranges::greater{});
        threshold = peaks[most_lamps];
        std::erase_if(lamps, [&](const Lamp& lamp) { return lamp.power.maxCoeff() <= threshold; });
    };
    for (int y = 0; y < raster.height; ++y) {
        for (int x = 0; x < raster.width; ++x) {
            const Rgb light(view[0].at(x, y), view[1].at(x, y), view[2].at(x, y));
            if (light.maxCoeff() > threshold)
                lamps.push_back({raster.slope_at(x + 0.5, y + 0.5), light});
        }
        if (lamps.size() > 4 * most_lamps) keep_the_brightest();
    }
    if (lamps.size() > most_lamps) keep_the_brightest();
    // A lamp joins the list gradually, so nothing pops as a plate moves.
    for (Lamp& lamp : lamps) {
        lamp.power *=
            static_cast<float>(square(cell) * smoothstep(1, 2, lamp.power.maxCoeff() / threshold));
    }
    return lamps;
}

}  // namespace rainshot
