#include "light/render/fast/water_tiles.h"

#include <tbb/blocked_range.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <utility>

#include "base/core/random.h"

namespace rainshot {
namespace {

/// Of some primitives whose hashes add up to `sum`. With none it is 0, whatever the key.
uint64_t hash_under(uint64_t key, uint64_t sum) {
    return sum == 0 ? 0 : mix(key, sum);
}

}  // namespace

/// Brings tiles up to date, on one thread.
class WaterTiles::Worker {
public:
    struct Job {
        const ExitRayInputs& context;
        const Lighting& lighting;
        std::span<const Primitive> primitives;
        const Tiles& tiles;
        uint64_t shape_key;  ///< All that exit rays depend on, but for the primitives.
        uint64_t key;        ///< The same for pictures.
        bool keep_exits;
    };

    void update(const Job& job, int index, Tile& tile) {
        job_ = &job;
        groups_.assign(job_->primitives, job_->tiles.bins[index]);
        const uint64_t resting_sum = choose(false);
        update(index, resting_sum, resting_sum, no_water, tile.resting);
        const uint64_t running_sum = choose(true);
        update(index, running_sum, resting_sum + running_sum,
               tile.resting.picture ? *tile.resting.picture : no_water, tile.running);
    }

private:
    /// Returns the sum of the chosen primitives' hashes.
    uint64_t choose(bool running) {
        chosen_.clear();
        uint64_t sum = 0;
        for (size_t i = 0; i < groups_.size(); ++i) {
            if (is_running(groups_[i]) != running) continue;
            chosen_.push_back(groups_[i]);
            for (const Primitive* primitive : groups_[i]) sum += primitive->hash;
        }
        return sum;
    }

    void update(int index, uint64_t own_sum, uint64_t whole_sum, const WaterTile& under,
                Part& part) {
        if (chosen_.empty()) {
            part = {};
            return;
        }
        const uint64_t hash = hash_under(job_->key, whole_sum);
        if (std::exchange(part.picture_hash, hash) == hash) return;
        const uint64_t exits_hash = hash_under(job_->shape_key, own_sum);
        if (std::exchange(part.exits_hash, exits_hash) != exits_hash) part.exits.reset();
        if (!part.picture) part.picture = std::make_unique_for_overwrite<WaterTile>();
        // These have long left the cache, and can return while the rays are followed.
        for (int i = 0; i < tile_pixels; i += 16) {
            if (part.exits) __builtin_prefetch(&part.exits->coverage[i], 0, 2);
            for (int c = 0; c < 4; ++c) {
                __builtin_prefetch(&under.planes[c][i], 0, 2);
                __builtin_prefetch(&part.picture->planes[c][i], 1, 2);
            }
        }
        if (part.exits) return light_water_tile(*part.exits, job_->lighting, under, *part.picture);

        trace_water_tile(job_->context, chosen_, job_->tiles.left_of(index),
                         job_->tiles.top_of(index), exits_);
        light_water_tile(exits_, job_->lighting, under, *part.picture);
        if (job_->keep_exits) part.exits = std::make_unique<ExitRays>(exits_);
    }

    const Job* job_ = nullptr;
    Groups groups_;
    std::vector<Group> chosen_;
    ExitRays exits_;
};

void WaterTiles::update(const ExitRayInputs& rays, const Lighting& lighting, const SeenWater& water,
                        const std::vector<bool>& wanted, const Thinning& thinning) {
    const std::span<const Primitive> primitives = water.primitives();
    const Raster& raster = rays.projection.raster;
    const Tiles tiles(raster, primitives, [&](size_t i) -> std::optional<Box> {
        const std::optional<Box>& slopes = water.slopes(i);
        if (!slopes || !rays.lens) return slopes;
        const auto [low, high] = rays.lens->defocus.radii_in(*slopes);
        return slopes->grown((1.15 * std::max(-low, high) + 1) * raster.step);
    });
    if (std::cmp_not_equal(tiles_.size(), tiles.count())) {
        tiles_ = std::vector<Tile>(tiles.count());
        hashes_.assign(tiles.count(), 0);
    }
    const bool new_rays = rays_.update(rays);
    const bool new_light = lighting_.update(lighting);
    // Exit rays are large, and worth keeping only once the light has changed behind the same lens.
    const auto job_for = [&](const ExitRayInputs& context, int variant) {
        return Worker::Job{context,
                           lighting,
                           primitives,
                           tiles,
                           hash_of(rays_.version(), variant),
                           hash_of(rays_.version(), lighting_.version(), variant),
                           new_light && !new_rays};
    };
    std::vector<ExitRayInputs> contexts(Thinning::steps, rays);
    std::vector<Worker::Job> jobs;
    for (int step = 0; step < Thinning::steps; ++step) {
        contexts[step].patterns = thinning.patterns[step];
        jobs.push_back(job_for(contexts[step], step));
    }
    const auto job_of = [&](int tile) -> const Worker::Job& { return jobs[thinning.tiles[tile]]; };
    std::vector<int> changed;
    for (int i = 0; i < tiles.count(); ++i) {
        const uint64_t hash = wanted[i] ? hash_under(job_of(i).key, tiles.tile_hashes[i]) : 0;
        if (std::exchange(hashes_[i], hash) == hash) continue;
        if (hash == 0) {
            tiles_[i] = {};
        } else {
            changed.push_back(i);
        }
    }
    tbb::enumerable_thread_specific<Worker> workers;
    tbb::parallel_for(tbb::blocked_range<size_t>(0, changed.size(), 4), [&](const auto& range) {
        Worker& worker = workers.local();
        for (size_t i = range.begin(); i < range.end(); ++i)
            worker.update(job_of(changed[i]), changed[i], tiles_[changed[i]]);
    });
}

}  // namespace rainshot
