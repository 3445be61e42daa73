#include "light/render/post/effect_chain.h"

#include <tbb/parallel_for.h>
#include <algorithm>
#include <utility>

#include "base/core/random.h"
#include "light/render/pass_planes.h"
#include "light/render/post/bloom.h"

namespace rainshot {
namespace {

void fit(Frame& frame, const Image& picture) {
    if (frame.colour.width() == picture.width() && frame.colour.height() == picture.height())
        return;
    frame.colour = Image::unfilled(picture.width(), picture.height());
    frame.tile_hashes.clear();
}

void subtract(const Image& a, const Image& b, std::span<Plane> difference) {
    for (int c = 0; std::cmp_less(c, difference.size()); ++c) {
        tbb::parallel_for(0, a.height(), [&](int y) {
            std::transform(a[c].row(y), a[c].row(y) + a.width(), b[c].row(y), difference[c].row(y),
                           std::minus());
        });
    }
}

}  // namespace

void EffectChain::apply(const Effects& effects, const FrameInputs& inputs, const Frame& traced,
                        Frame& result) {
    const bool grainy = effects.grain > 0;
    const Frame* picture = &traced;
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
        fit(result, traced.colour);
        grain_.get({scale_from_1080p(traced.colour.width(), traced.colour.height())})
            ->apply(picture->colour, effects.grain, effects.grain_key, result.colour);
        result.tile_hashes.clear();
    }
    result.passes = traced.passes;
    result.roll_off = traced.roll_off;
    subtract(result.colour, traced.colour, PassPlanes(result)[Pass::bloom]);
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
    fit(result, colour);
    result.tile_hashes.resize(picture.tile_hashes.size());
    tbb::parallel_for(0, rows, [&](int row) {
        std::vector<int> changed;
        for (int column = 0; column < columns; ++column) {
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
