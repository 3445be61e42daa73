#include "light/render/post/effect_chain.h"

#include <tbb/parallel_for.h>
#include <algorithm>
#include <utility>

#include "base/core/random.h"
#include "light/render/post/bloom.h"

namespace rainshot {

void EffectChain::apply(const Effects& effects, const FrameInputs& inputs, const Frame& traced,
                        Frame& result, std::span<Plane> wipers) {
    const bool grainy = effects.grain > 0;
    const Frame* picture = &traced;
    Frame overlaid;
    if (inputs.overlays.any()) {
        Frame& next = effects.any() ? overlaid : result;
        next.colour = traced.colour;
        next.tile_hashes.clear();
        if (inputs.overlays.streak_strength > 0)
            streaks_.draw(inputs, traced.planes_of(Pass::mask)[0], next.colour);
        if (!inputs.overlays.wipers.empty()) wipers_.draw(inputs, next.colour, wipers);
        picture = &next;
    }
    Frame with_bloom;
    if (effects.bloom > 0) {
        Frame& next = effects.flaws.any() || grainy ? with_bloom : result;
        next.colour = bloomed(picture->colour, effects.bloom, effects.bloom_radius);
        next.tile_hashes.clear();
        picture = &next;
    }
    if (effects.flaws.any()) {
        Frame& next = grainy ? before_grain_ : result;
        apply_flaws(effects.flaws, inputs, *picture, next);
        picture = &next;
    }
    if (grainy) {
        result.fit(traced.colour.width(), traced.colour.height());
        grain_.get({scale_from_1080p(traced.colour.width(), traced.colour.height())})
            ->apply(picture->colour, effects.grain, effects.grain_key, result.colour);
        result.tile_hashes.clear();
    }
    result.roll_off = traced.roll_off;
}

void EffectChain::apply_flaws(const Flaws& flaws, const FrameInputs& inputs, const Frame& picture,
                              Frame& result) {
    const Image& colour = picture.colour;
    const LensFilter& filter = *filter_.get({flaws, colour.width(), colour.height()});
    const Veil* veil = flaws.glare > 0 ? veil_.get(Veil::Inputs::of(inputs)).get() : nullptr;
    const uint64_t key = hash_of(filter_.version(), veil != nullptr ? veil_.version() : 0);
    const int columns = tiles_over(colour.width());
    const int rows = tiles_over(colour.height());
    if (!picture.tile_hashes.empty()) digests_.update(picture, filter.reach());
    result.fit(colour.width(), colour.height());
    result.tile_hashes.resize(picture.tile_hashes.size());
    tbb::parallel_for(0, rows, [&](int row) {
        std::vector<int> changed;
        for (int column = 0; column < columns; ++column) {
            if (!inputs.needs_tile(column, row)) continue;
            if (!picture.tile_hashes.empty()) {
                const uint64_t hash = key + digests_.round(column, row);
                if (std::exchange(result.tile_hashes[row * columns + column], hash) == hash)
                    continue;
            }
            changed.push_back(column);
        }
        filter.apply(colour, veil, row, changed, result.colour);
    });
}

}  // namespace rainshot
