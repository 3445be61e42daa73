#pragma once

#include <span>
#include <variant>
#include <vector>

#include "base/core/curve.h"
#include "base/core/units.h"
#include "light/render/post/bloom.h"

namespace rainshot {

class Schema;

/// The keys of `camera` that act on the picture after it is traced.
struct EffectSettings {
    Curve bloom = 0.0;
    Curve bloom_radius = 2 * unit::percent;
};

void describe(Schema& schema, EffectSettings& effects);

/// One thing that the lens or the sensor does. Each has `apply(Image&, const PassPlanes&) const`.
using Effect = std::variant<Bloom>;

/// Those that are switched on at `frame`, in the order in which the light meets them.
std::vector<Effect> effects_at(const EffectSettings& settings, double frame);

/// Makes the picture and passes of `result` from those of `traced`.
void apply_effects(std::span<const Effect> effects, const Frame& traced, Frame& result);

}  // namespace rainshot
