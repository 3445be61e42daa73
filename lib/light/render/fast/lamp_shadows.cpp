#include "light/render/fast/lamp_shadows.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"

namespace rainshot {
namespace {

constexpr size_t most_lamps = 400;

/// A lamp is a cell this wide, in slope. Larger ones are several.
double cell_size(const Raster& frame, double cone) {
    return std::max(cone / 16, frame.step);
}

/// ClampedTaps two pixels of a row or a column.
struct ClampedTaps {
    int first;
    float t;

    ClampedTaps(double place, int size) {
        place = std::clamp(place - 0.5, 0.0, size - 1.001);
        first = static_cast<int>(place);
        t = static_cast<float>(place - first);
    }
};

/// One lamp's bokeh disc, and the part of the pane whose shadows lie in it.
struct BokehDisc {
    Opening opening;
    Vec2 centre;  ///< In the frame's pixels.
    Rgb radiance;
    int left = 0;
    std::vector<ClampedTaps>
        columns;  ///< Of the pane's raster, for each of the frame's from `left`.
};

}  // namespace

std::vector<Lamp> LampSearch::make() const {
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

void LampShadows::add(const Plane& coverage, const Raster& raster, std::span<Plane> layer) const {
    const Camera& camera = view.camera;
    const double blur = camera.background_blur();
    const double radius = blur / camera.raster.step;
    // A small disc has no room for a picture.
    const double strength =
        smoothstep(3, 8, radius) * view.pane.head_on_transmittance() * (1 - fog_amount);
    if (strength == 0) return;
    // The disc in the backdrop fades over about this many pixels, and its shadows must fade first.
    const double edge = 1 + cell_size(camera.raster, view.cone()) / camera.raster.step;
    // A pixel shows the pane where the lamp's ray through it passed.
    const auto on_pane = [&](const Lamp& lamp, double x, double y) {
        const Vec2 slope = camera.raster.slope_at(x, y);
        return raster.pixel_of(slope + (slope - lamp.slope) / blur * view.defocus());
    };
    std::vector<BokehDisc> discs;
    for (const Lamp& lamp : *lamps) {
        const Opening opening(camera.aperture, camera.raster.field_of(lamp.slope));
        const auto gain = static_cast<float>(strength / (opening.area() * square(blur)));
        BokehDisc disc{opening, camera.raster.pixel_of(lamp.slope), lamp.power * tint * gain};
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
            const BokehDisc& disc = discs[i];
            const double up = (disc.centre.y() - y - 0.5) * per_pixel;
            if (std::abs(up) >= 1) continue;
            const ClampedTaps row(on_pane((*lamps)[i], 0, y + 0.5).y(), coverage.height());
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
                const auto at = [&](int j) { return above[j] + row.t * (below[j] - above[j]); };
                const float shadow = at(column) + across * (at(column + 1) - at(column));
                for (int c = 0; c < 3; ++c)
                    light[c][x] += inside * (blurred[x] - shadow) * disc.radiance[c];
            }
        }
    });
}

}  // namespace rainshot
