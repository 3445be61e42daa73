#include "light/render/fast/lamp_shadows.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"

namespace rainshot {
namespace {

constexpr size_t most_lamps = 400;

/// A lamp is a cell this wide, in slope. Larger ones are several.
double cell_size(const Camera& camera) {
    return std::max(camera.cone() / 16, camera.raster.step);
}

/// Between two pixels of a row or a column.
struct Between {
    int first;
    float share;

    Between(double place, int size) {
        place = std::clamp(place - 0.5, 0.0, size - 1.001);
        first = static_cast<int>(place);
        share = static_cast<float>(place - first);
    }
};

/// One lamp's bokeh disc, and the part of the pane whose shadows lie in it.
struct Disc {
    Opening opening;
    Vec2 centre;  ///< In the frame's pixels.
    Rgb radiance;
    int left = 0;
    std::vector<Between> columns;  ///< Of the pane's raster, for each of the frame's from `left`.
};

}  // namespace

std::vector<Lamp> find_lamps(const Environment& environment, const Camera& camera) {
    const double cell = cell_size(camera);
    const Raster raster = camera.raster.coarser(cell / camera.raster.step,
                                                static_cast<int>(camera.cone() / cell) + 1);
    const Image view = environment.view(raster);

    // Fainter lamps add less than a level of 8 bits to their discs.
    const auto faintest = static_cast<float>(0.002 * pi * square(camera.cone() / cell));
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

void add_lamp_shadows(std::span<const Lamp> lamps, const FrameInputs& inputs, const Plane& coverage,
                      const Raster& raster, std::span<Plane> layer) {
    const Camera& camera = inputs.camera;
    const double blur = camera.background_blur();
    const double radius = blur / camera.raster.step;
    // A small disc has no room for a picture.
    const double strength = smoothstep(3, 8, radius) * camera.head_on_transmittance() *
                            (1 - inputs.surface.fog.amount());
    if (strength == 0) return;
    // The disc in the backdrop fades over about this many pixels, and its shadows must fade first.
    const double edge = 1 + cell_size(camera) / camera.raster.step;
    // A pixel shows the pane where the lamp's ray through it passed.
    const auto on_pane = [&](const Lamp& lamp, double x, double y) {
        const Vec2 slope = camera.raster.slope_at(x, y);
        return raster.pixel_of(slope + (slope - lamp.slope) / blur * camera.pane_shift());
    };
    std::vector<Disc> discs;
    for (const Lamp& lamp : lamps) {
        const Opening opening(camera.aperture, camera.field_of(lamp.slope));
        const auto gain = static_cast<float>(strength / (opening.area() * square(blur)));
        Disc disc{opening, camera.raster.pixel_of(lamp.slope), lamp.power * inputs.tint * gain};
        disc.left = static_cast<int>(std::max(disc.centre.x() - radius, 0.0));
        for (int x = disc.left; x < std::min<double>(disc.centre.x() + radius, camera.raster.width);
             ++x)
            disc.columns.emplace_back(on_pane(lamp, x + 0.5, 0).x(), coverage.width());
        discs.push_back(std::move(disc));
    }

    const double per_pixel = 1 / radius;
    const double fading = -radius / edge;
    tbb::parallel_for(0, camera.raster.height, [&](int y) {
        for (size_t i = 0; i < discs.size(); ++i) {
            const Disc& disc = discs[i];
            const double up = (disc.centre.y() - y - 0.5) * per_pixel;
            if (std::abs(up) >= 1) continue;
            const Between row(on_pane(lamps[i], 0, y + 0.5).y(), coverage.height());
            const float* above = coverage.row(row.first);
            const float* below = coverage.row(row.first + 1);
            const double half_chord = radius * std::sqrt(1 - square(up));
            const int first =
                static_cast<int>(std::max<double>(disc.centre.x() - half_chord, disc.left));
            const int end = static_cast<int>(std::min<double>(
                disc.centre.x() + half_chord + 1, disc.left + std::ssize(disc.columns)));
            const std::array light{layer[0].row(y), layer[1].row(y), layer[2].row(y)};
            const float* blurred = layer[3].row(y);
            for (int x = first; x < end; ++x) {
                const Vec2 lens((x + 0.5 - disc.centre.x()) * per_pixel, up);
                const auto inside =
                    static_cast<float>(std::min(disc.opening.outside(lens) * fading, 1.0));
                if (inside <= 0) continue;
                const auto [column, across] = disc.columns[x - disc.left];
                const auto at = [&](int j) { return above[j] + row.share * (below[j] - above[j]); };
                const float shadow = at(column) + across * (at(column + 1) - at(column));
                for (int c = 0; c < 3; ++c)
                    light[c][x] += inside * (blurred[x] - shadow) * disc.radiance[c];
            }
        }
    });
}

}  // namespace rainshot
