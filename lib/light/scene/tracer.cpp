#include "light/scene/tracer.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "base/core/random.h"
#include "light/scene/whitted.h"

namespace rainshot {
namespace {

using scene::CameraSamples;

struct Pixel {
    int x, y;
};

/// Calls `work(pixels)` for each tile. Pixels come in blocks of 4x4, so that the rays of one
/// vector stay close together.
void each_tile(const Image& image, const auto& work) {
    const int columns = tiles_over(image.width());
    tbb::parallel_for(0, columns * tiles_over(image.height()), [&](int tile) {
        std::array<Pixel, CameraSamples::capacity> pixels;
        size_t count = 0;
        const Pixel corner{tile % columns * tile_size, tile / columns * tile_size};
        for (int top = corner.y; top < corner.y + tile_size; top += 4) {
            for (int left = corner.x; left < corner.x + tile_size; left += 4) {
                for (int y = top; y < std::min(top + 4, image.height()); ++y) {
                    for (int x = left; x < std::min(left + 4, image.width()); ++x)
                        pixels[count++] = {x, y};
                }
            }
        }
        work(std::span(pixels).first(count));
    });
}

/// Whether a pixel stands out from a neighbour, on a scale that is about even to the eye.
bool on_an_edge(const Image& image, Pixel pixel) {
    constexpr float contrast = 0.02F;
    const std::array<Pixel, 4> neighbours{{{std::max(pixel.x - 1, 0), pixel.y},
                                           {std::min(pixel.x + 1, image.width() - 1), pixel.y},
                                           {pixel.x, std::max(pixel.y - 1, 0)},
                                           {pixel.x, std::min(pixel.y + 1, image.height() - 1)}}};
    for (const Plane& plane : image.channels) {
        const float own = plane.at(pixel.x, pixel.y);
        for (const Pixel neighbour : neighbours) {
            const float other = plane.at(neighbour.x, neighbour.y);
            // This approximates the difference of their square roots without taking any.
            if (square(own - other) > 2 * square(contrast) * (own + other + 0.002F)) return true;
        }
    }
    return false;
}

struct PixelSampler {
    scene::EvaluatedScene scene;
    scene::ThinLens lens;

    void trace_centres(std::span<const Pixel> pixels, float footprint, Image& image) const {
        CameraSamples samples;
        for (const Pixel pixel : pixels) {
            samples.x[samples.count] = pixel.x + 0.5F;
            samples.y[samples.count++] = pixel.y + 0.5F;
        }
        trace(scene, lens, footprint, samples);
        for (int c = 0; c < 3; ++c) {
            for (int i = 0; i < samples.count; ++i)
                image[c].at(pixels[i].x, pixels[i].y) = samples.light[c][i];
        }
    }

    /// Averages `count` rays for each pixel, which a golden-ratio (Fibonacci) lattice spreads over
    /// its square.
    void trace_areas(std::span<const Pixel> pixels, int count, Image& image) const {
        CameraSamples samples;
        std::array<Pixel, CameraSamples::capacity> owners;
        const float weight = 1.0F / count;
        const auto flush = [&] {
            trace(scene, lens, std::sqrt(weight), samples);
            for (int c = 0; c < 3; ++c) {
                for (int i = 0; i < samples.count; ++i) {
                    image[c].at(owners[i].x, owners[i].y) += samples.light[c][i] * weight;
                }
            }
            samples.count = 0;
        };
        for (const Pixel pixel : pixels) {
            for (Plane& plane : image.channels) plane.at(pixel.x, pixel.y) = 0;
            Vec2 on_lens(to_unit(hash_of(pixel.x, pixel.y, 0)),
                         to_unit(hash_of(pixel.x, pixel.y, 1)));
            for (int i = 0; i < count; ++i) {
                const double turns = 0.5 + (i - (count - 1) / 2.0) * std::numbers::phi;
                const Vec2 place(pixel.x + (i + 0.5) * weight, pixel.y + turns - std::floor(turns));
                const Vec2f point =
                    lens.radius > 0 ? lens.next_point(on_lens, place) : Vec2f::Zero();
                const int slot = samples.count++;
                owners[slot] = pixel;
                samples.x[slot] = static_cast<float>(place.x());
                samples.y[slot] = static_cast<float>(place.y());
                samples.lens_x[slot] = point.x();
                samples.lens_y[slot] = point.y();
                if (samples.count == CameraSamples::capacity) flush();
            }
        }
        if (samples.count > 0) flush();
    }
};

PixelSampler pixel_sampler_of(const scene::Resources& resources, const SceneRequest& request,
                              scene::CurveSampler& at) {
    return {{resources, request.smallest_ball, at}, {resources.settings.camera, request, at}};
}

}  // namespace

struct SceneTracer::State {
    State(SceneSettings settings, const SceneAssets& assets)
        : resources(std::move(settings), assets) {
        scene::CurveSampler any_frame(1);
        pixel_sampler_of(resources, {.width = 1, .height = 1}, any_frame);
        animated = any_frame.saw_change();
    }

    scene::Resources resources;
    bool animated = false;
};

SceneTracer::SceneTracer(SceneSettings settings, const SceneAssets& assets)
    : state_(std::make_unique<State>(std::move(settings), assets)) {}
SceneTracer::SceneTracer(SceneTracer&&) noexcept = default;
SceneTracer& SceneTracer::operator=(SceneTracer&&) noexcept = default;
SceneTracer::~SceneTracer() = default;

bool SceneTracer::animated() const {
    return state_->animated;
}

bool SceneTracer::hdr() const {
    return state_->resources.settings.shading == Shading::linear;
}

Image SceneTracer::render(const SceneRequest& request) const {
    scene::CurveSampler at(request.frame);
    const PixelSampler sampler = pixel_sampler_of(state_->resources, request, at);
    Image image(request.width, request.height);
    const double tiles = tiles_over(request.width) * tiles_over(request.height);
    std::atomic<int> tiles_done = 0;
    const auto trace_areas = [&](std::span<const Pixel> pixels) {
        sampler.trace_areas(pixels, request.samples, image);
        request.report(++tiles_done / tiles);
    };
    const bool single = request.samples <= 1;
    if (!single && (!request.adaptive || sampler.lens.radius > 0)) {
        each_tile(image, trace_areas);
        return image;
    }

    each_tile(image, [&](auto pixels) { sampler.trace_centres(pixels, single ? 0 : 1, image); });
    if (single) return image;

    const Image centres = image;
    each_tile(image, [&](std::span<Pixel> pixels) {
        const auto smooth = std::ranges::remove_if(
            pixels, [&](Pixel pixel) { return !on_an_edge(centres, pixel); });
        trace_areas({pixels.begin(), smooth.begin()});
    });
    return image;
}

}  // namespace rainshot
