#include "render/reference_renderer.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>

#include "render/reference_path.h"

namespace rainshot {
namespace {

/// Multiples of these are spread evenly, alone and together: the golden ratio, which makes a
/// sunflower on the lens; the plastic number's pair, for the pixel; and two square roots.
constexpr std::array<double, 5> steps = {0.6180339887498949, 0.7548776662466927, 0.5698402909980532,
                                         0.4142135623730951, 0.7320508075688772};

}  // namespace

void ReferenceRenderer::trace(const Moment& moment, const PassPlanes& passes, Frame& frame) {
    const ReferencePaths paths(moment);
    // Out of focus, each pixel gathers the glints of many drops.
    const int samples =
        samples_.value_or(moment.camera.pane_blur() > moment.camera.raster.step ? 1024 : 256);
    frame.stamps.clear();
    std::atomic<int> rows_done = 0;
    tbb::parallel_for(0, frame.colour.height(), [&](int y) {
        for (int x = 0; x < frame.colour.width(); ++x) {
            Random random(x, y);
            std::array<double, steps.size()> u{};
            for (double& start : u) start = random.uniform();
            const double first_radius = random.uniform();

            Eigen::Array3d sum = Eigen::Array3d::Zero();
            std::map<uint32_t, int> hits;
            int wet = 0;
            for (int i = 0; i < samples; ++i) {
                for (size_t k = 0; k < u.size(); ++k)
                    u[k] += steps[k] - (u[k] + steps[k] >= 1 ? 1 : 0);
                const Vec2 lens = Vec2(std::cos(2 * pi * u[0]), std::sin(2 * pi * u[0])) *
                                  std::sqrt((i + first_radius) / samples);
                const auto [light, id] = paths.trace(
                    {Vec2(x + u[1], y + u[2]), lens, static_cast<float>(u[3] - 0.5), u[4]}, random);
                sum += light.cast<double>();
                if (id == 0) continue;
                ++wet;
                if (passes.id != nullptr) ++hits[id];
            }

            for (int c = 0; c < 3; ++c)
                frame.colour[c].at(x, y) = static_cast<float>(sum[c] / samples);
            if (passes.mask != nullptr) passes.mask->at(x, y) = static_cast<float>(wet) / samples;
            if (passes.id == nullptr) continue;
            const auto most =
                std::ranges::max_element(hits, {}, [](const auto& hit) { return hit.second; });
            passes.id->at(x, y) = most == hits.end() ? 0 : static_cast<float>(most->first);
        }
        moment.report(static_cast<double>(++rows_done) / frame.colour.height());
    });
}

}  // namespace rainshot
