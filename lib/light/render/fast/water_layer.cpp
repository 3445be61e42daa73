#include "light/render/fast/water_layer.h"

#include <tbb/blocked_range.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <cmath>
#include <cstring>
#include <functional>
#include <numeric>
#include <utility>

#include "base/core/random.h"
#include "light/render/fast/defocus.h"

namespace rainshot {
namespace {

/// Of some pieces whose stamps add up to `sum`. With no pieces it is 0, whatever the key.
uint64_t stamp_of(uint64_t key, uint64_t sum) {
    return sum == 0 ? 0 : mix(key, sum);
}

/// That of a round aperture with the same area.
float round_cone(const Camera& camera) {
    return static_cast<float>(camera.cone() *
                              std::sqrt(Opening(camera.aperture, Vec2::Zero()).area() / pi));
}

double finest_blur(const Camera& camera) {
    // Even the flattest water turns its rays this much from one pixel to the next.
    constexpr double longest_focus = 200.0_mm;
    return std::max(0.8 * round_cone(camera), camera.raster.step * camera.distance / longest_focus);
}

}  // namespace

/// Brings tiles up to date, on one thread.
class WaterLayer::Worker {
public:
    struct Job {
        const TileContext& context;
        const Lighting& lighting;
        const std::vector<Primitive>& primitives;
        const Tiles& tiles;
        uint64_t shape_key;  ///< All that sightlines depend on, but for the pieces.
        uint64_t key;        ///< The same for pictures.
        bool keep_lines;
    };

    explicit Worker(const Job& job) : job_(job) {}

    void update(int index, Tile& tile) {
        groups_.assign(job_.primitives, job_.tiles.bins[index]);
        const uint64_t resting_sum = choose(false);
        update(index, resting_sum, resting_sum, no_water, tile.resting);
        const uint64_t running_sum = choose(true);
        update(index, running_sum, resting_sum + running_sum,
               tile.resting.picture ? *tile.resting.picture : no_water, tile.running);
    }

private:
    /// Returns the sum of the chosen pieces' stamps.
    uint64_t choose(bool running) {
        chosen_.clear();
        uint64_t sum = 0;
        for (size_t i = 0; i < groups_.size(); ++i) {
            if (is_running(groups_[i]) != running) continue;
            chosen_.push_back(groups_[i]);
            for (const Primitive* primitive : groups_[i]) sum += primitive->stamp;
        }
        return sum;
    }

    void update(int index, uint64_t own_sum, uint64_t whole_sum, const WaterTile& under,
                Part& part) {
        if (chosen_.empty()) {
            part = {};
            return;
        }
        const uint64_t stamp = stamp_of(job_.key, whole_sum);
        if (std::exchange(part.picture_stamp, stamp) == stamp) return;
        const uint64_t lines_stamp = stamp_of(job_.shape_key, own_sum);
        if (std::exchange(part.lines_stamp, lines_stamp) != lines_stamp) part.exits.reset();
        if (!part.picture) part.picture = std::make_unique_for_overwrite<WaterTile>();
        // These have long left the cache, and can return while the rays are followed.
        for (int i = 0; i < tile_pixels; i += 16) {
            for (int c = 0; c < 4; ++c) {
                __builtin_prefetch(&under.planes[c][i], 0, 2);
                __builtin_prefetch(&part.picture->planes[c][i], 1, 2);
            }
        }
        if (part.exits) return light_water_tile(*part.exits, job_.lighting, under, *part.picture);

        trace_water_tile(job_.context, chosen_, job_.tiles.left_of(index), job_.tiles.top_of(index),
                         exits_);
        light_water_tile(exits_, job_.lighting, under, *part.picture);
        if (job_.keep_lines) part.exits = std::make_unique<ExitRays>(exits_);
    }

    const Job& job_;
    Groups groups_;
    std::vector<Group> chosen_;
    ExitRays exits_;
};

void WaterLayer::update(const FrameInputs& inputs, bool with_ids) {
    // With no water there is nothing to blur.
    in_focus_ = pane_in_focus(inputs.camera) || inputs.surface.primitives.empty();
    if (in_focus_) {
        blurred_ = {};
        blurred_stamp_ = 0;
    }
    const Raster raster = in_focus_ ? inputs.camera.raster : pane_raster(inputs.camera);
    trace(inputs, raster, with_ids);
    if (!in_focus_) blur(inputs, raster, with_ids);
}

WaterLayer::Rows WaterLayer::rows(int tile) const {
    Rows rows{};
    if (in_focus_) {
        const WaterTile& picture = tiles_[tile].picture();
        for (int c = 0; c < 4; ++c) rows.planes[c] = picture.planes[c].data();
        return {rows.planes, tile_size, picture.id.data()};
    }
    const int columns = tiles_over(blurred_[0].width());
    const auto corner = [&](const Plane& plane) {
        return plane.row(tile / columns * tile_size) + tile % columns * tile_size;
    };
    for (int c = 0; c < 4; ++c) rows.planes[c] = corner(blurred_[c]);
    return {rows.planes, blurred_[0].stride(),
            blurred_ids_.empty() ? nullptr : corner(blurred_ids_)};
}

const PrefilteredEnvironment& WaterLayer::prefiltered_for(const FrameInputs& inputs) {
    const double finest = finest_blur(inputs.camera);
    return prefiltered_.get(hash_of(inputs.environment.hash(), finest),
                            [&] { return PrefilteredEnvironment(inputs.environment, finest); });
}

void WaterLayer::trace(const FrameInputs& inputs, const Raster& raster, bool with_ids) {
    const Camera& camera = inputs.camera;
    const std::vector<Primitive>& primitives = inputs.surface.primitives;
    const Tiles tiles(camera, raster, primitives,
                      [](const Primitive& primitive) { return primitive.bounds; });
    if (primitives.empty() || std::cmp_not_equal(tiles_.size(), tiles.count())) {
        tiles_ = std::vector<Tile>(tiles.count());
        stamps_.assign(tiles.count(), 0);
    }
    if (primitives.empty()) return;

    const float cone = round_cone(camera);
    const TileContext context{camera, raster, patterns_, cone, inputs.dispersion, with_ids};
    const uint64_t shape_key = hash_of(raster.hash(), camera.distance, camera.thickness, cone,
                                       inputs.dispersion, with_ids);

    const Lighting lighting{prefiltered_for(inputs), inputs.room, inputs.tint, with_ids};
    const uint64_t light_key =
        hash_of(inputs.environment.hash(), finest_blur(camera), inputs.glass_hash());

    // ExitRays are large, and worth keeping only once the light has changed behind the same lens.
    const bool same_shape = std::exchange(last_shape_key_, shape_key) == shape_key;
    const bool same_light = std::exchange(last_light_key_, light_key) == light_key;
    const Worker::Job job{context,
                          lighting,
                          primitives,
                          tiles,
                          shape_key,
                          mix(shape_key, light_key),
                          same_shape && !same_light};
    std::vector<int> changed;
    for (int i = 0; i < tiles.count(); ++i) {
        const uint64_t stamp = stamp_of(job.key, tiles.tile_hashes[i]);
        if (std::exchange(stamps_[i], stamp) != stamp) changed.push_back(i);
    }
    tbb::enumerable_thread_specific<Worker> workers(std::cref(job));
    tbb::parallel_for(tbb::blocked_range<size_t>(0, changed.size(), 4), [&](const auto& range) {
        Worker& worker = workers.local();
        for (size_t i = range.begin(); i < range.end(); ++i)
            worker.update(changed[i], tiles_[changed[i]]);
    });
}

void WaterLayer::blur(const FrameInputs& inputs, const Raster& from, bool with_ids) {
    const Camera& camera = inputs.camera;
    const Raster& to = camera.raster;
    const uint64_t stamp =
        std::accumulate(stamps_.begin(), stamps_.end(),
                        hash_of(camera.hash(), inputs.surface.fog.amount()), mix<uint64_t>);
    if (std::exchange(blurred_stamp_, stamp) == stamp) return;

    const int columns = tiles_over(from.width);
    std::array<Plane, 4> sharp;
    blurred_ = {};
    for (Plane& plane : sharp) plane = Plane::unfilled(from.width, from.height);
    tbb::parallel_for(0, tiles_over(from.height), [&](int row) {
        for (int c = 0; c < 4; ++c) {
            for (int column = 0; column < columns; ++column) {
                const auto& values = tiles_[row * columns + column].picture().planes[c];
                for (int y = 0; y < tile_size; ++y) {
                    std::memcpy(sharp[c].row(row * tile_size + y) + column * tile_size,
                                &values[y * tile_size], tile_size * sizeof(float));
                }
            }
        }
    });
    blur_.apply(camera, camera.pane_shift(), from, sharp, blurred_);
    const std::vector<Lamp>& lamps =
        lamps_.get(hash_of(inputs.environment.hash(), to.hash(), camera.cone()),
                   [&] { return find_lamps(inputs.environment, camera); });
    add_lamp_shadows(lamps, inputs, sharp[3], from, blurred_);

    if (!with_ids) return;
    // Ids cannot be blended, so each pixel takes the drop on its central ray.
    blurred_ids_ = Plane(to.width, to.height);
    tbb::parallel_for(0, to.height, [&](int y) {
        for (int x = 0; x < to.width; ++x) {
            const Vec2 place = from.pixel_of(to.slope_at(x + 0.5, y + 0.5));
            const int column = static_cast<int>(place.x());
            const int row = static_cast<int>(place.y());
            blurred_ids_.at(x, y) = tiles_[row / tile_size * columns + column / tile_size]
                                        .picture()
                                        .id[row % tile_size * tile_size + column % tile_size];
        }
    });
}

}  // namespace rainshot
