#include "light/render/post/effects.h"

#include "base/params/schema.h"

namespace rainshot {

void describe(Schema& schema, EffectSettings& effects) {
    schema.number("bloom", effects.bloom, {0, 1},
                  "The share of the light that the lens scatters into a glow.");
    schema.number("bloom_radius_percent", effects.bloom_radius, {0.1, 20, unit::percent},
                  "The size of that glow, as a share of the frame's width.");
}

std::vector<Effect> effects_at(const EffectSettings& settings, double frame) {
    std::vector<Effect> effects;
    if (const double bloom = settings.bloom.at(frame); bloom > 0)
        effects.emplace_back(Bloom{bloom, settings.bloom_radius.at(frame)});
    return effects;
}

void apply_effects(std::span<const Effect> effects, const Frame& traced, Frame& result) {
    result.colour = traced.colour;
    result.passes = traced.passes;
    result.roll_off = traced.roll_off;
    result.tile_hashes.clear();
    const PassPlanes passes(result);
    for (const Effect& effect : effects)
        std::visit([&](const auto& each) { each.apply(result.colour, passes); }, effect);
}

}  // namespace rainshot
