#include "light/render/reference/reference_tracer.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>

#include "base/core/random.h"
#include "light/render/reference/lamp_map.h"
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

/// Spreads the rays of each pixel over its square, the lens, the shutter and the fog's lobes.
class PixelSampler {
public:
    PixelSampler(const FrameInputs& inputs, int samples)
        : camera_(inputs.view.camera), lamps_(inputs), scatters_(samples) {
        // A Gaussian sunflower, shuffled so that it has nothing to do with the one on the lens.
        Random random(samples);
        for (int i = 0; i < samples; ++i) {
            const double radius = std::sqrt(-2 * std::log((i + 0.5) / samples));
            scatters_[i] = on_circle(i * steps[0]) * radius;
            std::swap(scatters_[i], scatters_[random.bits() % (i + 1)]);
        }
    }

    /// Some rays are spread evenly over the lens, and more are aimed at the lamps. They are joined
    /// by multiple importance sampling, with the balance heuristic.
    Mean mean(const ReferencePaths& paths, int x, int y) const {
        const int even = static_cast<int>(scatters_.size());
        const Vec2 centre = camera_.raster.slope_at(x + 0.5, y + 0.5);
        const Opening opening(camera_.aperture, camera_.raster.field_of(centre));
        const LampMap::Window lamps(lamps_, centre);
        const auto aimed = static_cast<int>(even * lamps.share());
        const double blur = camera_.background_blur();
        const double even_density = even * camera_.aperture.squeeze / (pi * square(blur));
        // The filter narrows more slowly than the rays close up, so noise and bias both vanish.
        const float filter = 1 / std::cbrt(static_cast<float>(even));

        Random random(x, y);
        std::array<double, steps.size()> u{};
        for (double& start : u) start = random.uniform();
        const double offset = random.uniform();
        const Eigen::Matrix2d turn = Eigen::Rotation2Dd(random.uniform(0, 2 * pi)).matrix();
        const uint64_t first_scatter = random.bits() % even;

        Eigen::Array3d sum = Eigen::Array3d::Zero();
        double weights = 0;
        std::map<uint32_t, int> hits;
        int traced = 0;
        int wet = 0;
        for (int i = 0; i < even + aimed; ++i) {
            for (size_t k = 0; k < u.size(); ++k) u[k] += steps[k] - (u[k] + steps[k] >= 1 ? 1 : 0);
            const Vec2 pixel(x + u[1], y + u[2]);
            const Vec2 chief = camera_.raster.slope_at(pixel.x(), pixel.y());
            Vec2 lens;
            if (i < even) {
                lens = on_circle(u[0]) * std::sqrt((i + offset) / even);
                lens.x() /= camera_.aperture.squeeze;
            } else {
                lens = (chief - lamps.slope_for({u[0], (i - even + offset) / aimed})) / blur;
            }
            if (opening.outside(lens) > 0) {
                if (i > 0) continue;
                lens.setZero();  // At least one ray gets past the blades.
            }
            const auto [light, id, energy] =
                paths.trace({pixel, lens, static_cast<float>(u[3] - 0.5), u[4],
                             turn * scatters_[(first_scatter + i) % even], filter});
            const double weight =
                opening.brightness(lens) /
                (aimed > 0 ? 1 + aimed * lamps.density(chief - lens * blur) / even_density : 1);
            sum += light.cast<double>() * weight;
            weights += weight;
            if (i >= even) continue;
            ++traced;
            if (id == 0) continue;
            ++wet;
            ++hits[id];
        }
        const auto most =
            std::ranges::max_element(hits, {}, [](const auto& hit) { return hit.second; });
        return {(sum / weights).cast<float>(), static_cast<float>(wet) / traced,
                most == hits.end() ? 0 : most->first};
    }

private:
    static Vec2 on_circle(double turns) {
        const auto angle = static_cast<float>(2 * pi * (turns - std::floor(turns)));
        return {std::cos(angle), std::sin(angle)};
    }

    const Camera& camera_;
    LampMap lamps_;
    std::vector<Vec2> scatters_;
};

/// Out of focus, each pixel gathers the glints of many drops. The defocus is greatest in a corner.
int default_samples(const PaneView& view) {
    const Raster& raster = view.camera.raster;
    for (const int x : {0, raster.width}) {
        for (const int y : {0, raster.height}) {
            if (std::abs(view.defocus(raster.slope_at(x, y))) > raster.step) return 1024;
        }
    }
    return 256;
}

}  // namespace

void ReferenceTracer::trace(const FrameInputs& inputs, const PassPlanes& passes, Frame& frame) {
    const PixelSampler sampler(inputs, samples_.value_or(default_samples(inputs.view)));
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
            const bool wanted = !inputs.region || inputs.region->contains({x, y});
            const Mean mean = wanted ? sampler.mean(paths, x, y) : Mean{.light = Rgb::Zero()};
            const Rgb dry = layered && wanted ? sampler.mean(dry_paths, x, y).light : mean.light;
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
