#include "light/render/reference/reference_tracer.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>

#include "light/render/reference/reference_path.h"

namespace rainshot {
namespace {

/// Multiples of these are spread evenly, alone and together: the golden ratio, which makes a
/// sunflower on the lens; the plastic number's pair, for the pixel; and two square roots.
constexpr std::array<double, 5> steps = {0.6180339887498949, 0.7548776662466927, 0.5698402909980532,
                                         0.4142135623730951, 0.7320508075688772};

struct Mean {
    Rgb light;
    float coverage;
    uint32_t id;
};

Mean mean_of_pixel(const ReferencePaths& paths, const Camera& camera, int x, int y, int samples) {
    Random random(x, y);
    std::array<double, steps.size()> u{};
    for (double& start : u) start = random.uniform();
    const double first_radius = random.uniform();
    const Opening opening(camera.aperture,
                          camera.raster.field_of(camera.raster.slope_at(x + 0.5, y + 0.5)));

    Eigen::Array3d sum = Eigen::Array3d::Zero();
    std::map<uint32_t, int> hits;
    int traced = 0;
    int wet = 0;
    for (int i = 0; i < samples; ++i) {
        for (size_t k = 0; k < u.size(); ++k) u[k] += steps[k] - (u[k] + steps[k] >= 1 ? 1 : 0);
        Vec2 lens =
            Vec2(std::cos(2 * pi * u[0]) / camera.aperture.squeeze, std::sin(2 * pi * u[0])) *
            std::sqrt((i + first_radius) / samples);
        if (opening.outside(lens) > 0) {
            if (i > 0) continue;
            lens.setZero();  // At least one ray gets past the blades.
        }
        const auto [light, id, energy] = paths.trace(
            {Vec2(x + u[1], y + u[2]), lens, static_cast<float>(u[3] - 0.5), u[4]}, random);
        sum += light.cast<double>();
        ++traced;
        if (id == 0) continue;
        ++wet;
        ++hits[id];
    }
    const auto most =
        std::ranges::max_element(hits, {}, [](const auto& hit) { return hit.second; });
    return {(sum / traced).cast<float>(), static_cast<float>(wet) / traced,
            most == hits.end() ? 0 : most->first};
}

}  // namespace

void ReferenceTracer::trace(const FrameInputs& inputs, const PassPlanes& passes, Frame& frame) {
    const Camera& camera = inputs.view.camera;
    // Out of focus, each pixel gathers the glints of many drops.
    const int samples =
        samples_.value_or(std::abs(inputs.view.defocus()) > camera.raster.step ? 1024 : 256);
    const ReferencePaths paths(inputs, inputs.surface.primitives);
    const ReferencePaths dry_paths(inputs, {});
    const bool layered = !passes[Pass::water].empty() || !passes[Pass::dry].empty();

    frame.tile_hashes.clear();
    std::atomic<int> rows_done = 0;
    tbb::parallel_for(0, frame.colour.height(), [&](int y) {
        for (int x = 0; x < frame.colour.width(); ++x) {
            const auto put = [&](Pass pass, int channel, float value) {
                if (!passes[pass].empty()) passes[pass][channel].at(x, y) = value;
            };
            const Mean mean = mean_of_pixel(paths, camera, x, y, samples);
            const Rgb dry =
                layered ? mean_of_pixel(dry_paths, camera, x, y, samples).light : mean.light;
            for (int c = 0; c < 3; ++c) {
                frame.colour[c].at(x, y) = mean.light[c];
                put(Pass::water, c, mean.light[c] - (1 - mean.coverage) * dry[c]);
                put(Pass::dry, c, dry[c]);
            }
            put(Pass::water, 3, mean.coverage);
            put(Pass::mask, 0, mean.coverage);
            put(Pass::id, 0, static_cast<float>(mean.id));
        }
        inputs.report(static_cast<double>(++rows_done) / frame.colour.height());
    });
}

}  // namespace rainshot
