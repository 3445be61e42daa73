#include "render/lamp_shadows.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "core/noise.h"

namespace rainshot {
namespace {

constexpr size_t most_lamps = 400;

/// A lamp is a cell this wide, in slope. Larger ones are several.
double cell_size(const Camera& camera) {
    return std::max(camera.cone() / 16, camera.raster.step);
}

float interpolated(const Plane& plane, const Vec2& pixel) {
    const double x = std::clamp(pixel.x() - 0.5, 0.0, plane.width() - 1.001);
    const double y = std::clamp(pixel.y() - 0.5, 0.0, plane.height() - 1.001);
    const int left = static_cast<int>(x);
    const int top = static_cast<int>(y);
    const auto row = [&](int j) {
        return blend(plane.at(left, j), plane.at(left + 1, j), x - left);
    };
    return static_cast<float>(blend(row(top), row(top + 1), y - top));
}

}  // namespace

std::vector<Lamp> find_lamps(const World& world, const Camera& camera) {
    const double cell = cell_size(camera);
    const Raster raster = camera.raster.coarser(cell / camera.raster.step,
                                                static_cast<int>(camera.cone() / cell) + 1);
    const Image view = world.view(raster);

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

void add_lamp_shadows(std::span<const Lamp> lamps, const Moment& moment, const Plane& coverage,
                      const Raster& raster, std::span<Plane> layer) {
    const Camera& camera = moment.camera;
    const double blur = camera.background_blur();
    const double radius = blur / camera.raster.step;
    // A small disc has no room for a picture.
    const double strength = smoothstep(3, 8, radius) * camera.head_on_transmittance() *
                            (1 - moment.surface.fog.amount());
    if (strength == 0) return;
    // The disc in the backdrop fades over about this many pixels, and its shadows must fade first.
    const double edge = 1 + cell_size(camera) / camera.raster.step;
    std::vector<Rgb> radiances;
    for (const Lamp& lamp : lamps) {
        const double area = camera.aperture.area(camera.field_of(lamp.slope)) * square(blur);
        radiances.emplace_back(lamp.power * moment.tint * static_cast<float>(strength / area));
    }

    tbb::parallel_for(0, camera.raster.height, [&](int y) {
        for (size_t i = 0; i < lamps.size(); ++i) {
            const Vec2 centre = camera.raster.pixel_of(lamps[i].slope);
            const double half_chord2 = square(radius) - square(y + 0.5 - centre.y());
            if (half_chord2 <= 0) continue;
            const int first = static_cast<int>(std::max(centre.x() - std::sqrt(half_chord2), 0.0));
            const int last = static_cast<int>(
                std::min(centre.x() + std::sqrt(half_chord2), camera.raster.width - 1.0));
            const Vec2 field = camera.field_of(lamps[i].slope);
            for (int x = first; x <= last; ++x) {
                const Vec2 slope = camera.raster.slope_at(x + 0.5, y + 0.5);
                const Vec2 lens = (slope - lamps[i].slope) / blur;
                const double inside =
                    std::min(-camera.aperture.outside(lens, field) * radius / edge, 1.0);
                if (inside <= 0) continue;
                const float shadow =
                    interpolated(coverage, raster.pixel_of(slope + lens * camera.pane_shift()));
                const auto change = static_cast<float>(inside) * (layer[3].at(x, y) - shadow);
                for (int c = 0; c < 3; ++c) layer[c].at(x, y) += change * radiances[i][c];
            }
        }
    });
}

}  // namespace rainshot
