#include "light/render/fast/water_layer.h"

#include <tbb/parallel_for.h>
#include <cmath>
#include <cstring>

#include "light/render/fast/defocus.h"

namespace rainshot {
namespace {

/// That of a round aperture with the same area.
float round_cone(const PaneView& view) {
    return static_cast<float>(view.cone() *
                              std::sqrt(Opening(view.camera.aperture, Vec2::Zero()).area() / pi));
}

}  // namespace

const Shared<PrefilteredEnvironment>& WaterLayer::prefiltered_for(const FrameInputs& inputs) {
    const Camera& camera = inputs.view.camera;
    // Even the flattest water turns its rays this much from one pixel to the next.
    constexpr double longest_focus = 200.0_mm;
    return prefiltered_.get(
        {inputs.light.outside, std::max(0.8 * round_cone(inputs.view),
                                        camera.raster.step * camera.distance / longest_focus)});
}

void WaterLayer::update(const FrameInputs& inputs, bool with_ids) {
    const PaneView& view = inputs.view;
    const Camera& camera = view.camera;
    const Illumination& light = inputs.light;
    const std::vector<Primitive>& primitives = inputs.surface.primitives;
    const bool blurs = !pane_in_focus(view) && !primitives.empty();
    const Raster raster = blurs ? pane_raster(view) : camera.raster;
    tiles_.update(
        {view.projection(raster), patterns_, round_cone(view), inputs.dispersion, with_ids},
        {primitives.empty() ? nullptr : prefiltered_for(inputs), light.room, light.tint, with_ids},
        primitives);

    blurred_ = nullptr;
    if (!blurs) return;
    const LampShadows shadows{lamps_.get({light.outside, camera.raster, view.cone()}), view,
                              light.tint, inputs.surface.fog.density().amount};
    const auto& blur = blur_.get({camera.raster, raster, camera.aperture, view.defocus()});
    blurred_ = defocused_.get({&tiles_, tiles_.hashes(), raster, blur, shadows, with_ids}).get();
}

WaterLayer::Rows WaterLayer::rows(int tile) const {
    Rows rows{};
    if (blurred_ == nullptr) {
        for (int c = 0; c < 4; ++c) rows.planes[c] = tiles_[tile].planes[c].data();
        return {rows.planes, tile_size, tiles_[tile].id.data()};
    }
    const auto& [planes, ids] = *blurred_;
    const int columns = tiles_over(planes[0].width());
    const auto corner = [&](const Plane& plane) {
        return plane.row(tile / columns * tile_size) + tile % columns * tile_size;
    };
    for (int c = 0; c < 4; ++c) rows.planes[c] = corner(planes[c]);
    return {rows.planes, planes[0].stride(), ids.empty() ? nullptr : corner(ids)};
}

WaterLayer::Blurred WaterLayer::Defocused::make() const {
    const int columns = tiles_over(raster.width);
    std::array<Plane, 4> sharp;
    for (Plane& plane : sharp) plane = Plane::unfilled(raster.width, raster.height);
    tbb::parallel_for(0, tiles_over(raster.height), [&](int row) {
        for (int c = 0; c < 4; ++c) {
            for (int column = 0; column < columns; ++column) {
                const auto& values = (*tiles)[row * columns + column].planes[c];
                for (int y = 0; y < tile_size; ++y) {
                    std::memcpy(sharp[c].row(row * tile_size + y) + column * tile_size,
                                &values[y * tile_size], tile_size * sizeof(float));
                }
            }
        }
    });
    Blurred blurred;
    blur->apply(sharp, blurred.planes);
    shadows.add(sharp[3], raster, blurred.planes);
    if (!with_ids) return blurred;

    // Ids cannot be blended, so each pixel takes the drop on its chief ray.
    const Raster& frame = shadows.view.camera.raster;
    blurred.ids = Plane(frame.width, frame.height);
    tbb::parallel_for(0, frame.height, [&](int y) {
        for (int x = 0; x < frame.width; ++x) {
            const Vec2 place = raster.pixel_of(frame.slope_at(x + 0.5, y + 0.5));
            const int column = static_cast<int>(place.x());
            const int row = static_cast<int>(place.y());
            blurred.ids.at(x, y) = (*tiles)[row / tile_size * columns + column / tile_size]
                                       .id[row % tile_size * tile_size + column % tile_size];
        }
    });
    return blurred;
}

}  // namespace rainshot
