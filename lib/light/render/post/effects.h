#pragma once

#include <cstdint>

#include "base/core/curve.h"
#include "base/core/units.h"

namespace rainshot {

class Schema;

/// The keys of `camera` that act on the picture after it is traced.
struct EffectSettings {
    Curve bloom = 0.0;
    Curve bloom_radius = 2 * unit::percent;
    Curve softness = 0.0;
    Curve fringes = 0.0;
    Curve glare = 0.0;
    Curve vignette = 0.0;
    Curve grain = 0.0;
};

void describe(Schema& schema, EffectSettings& effects);

/// What a real lens does to the picture of a thin one.
struct Flaws {
    double softness = 0;
    double fringes = 0;
    double glare = 0;
    double vignette = 0;

    bool any() const { return *this != Flaws(); }
    bool operator==(const Flaws&) const = default;
};

/// Their values in one frame, in the order in which they are applied.
struct Effects {
    double bloom = 0;
    double bloom_radius = 0;
    Flaws flaws;
    double grain = 0;
    uint64_t grain_key = 0;

    bool any() const { return bloom > 0 || flaws.any() || grain > 0; }
};

/// `frame` is the one that is shown, so that a loop's grain loops.
Effects effects_at(const EffectSettings& settings, int frame, int seed = 1);

/// A frame's diagonal over that of 1920x1080, in whose pixels the effects are measured.
double scale_from_1080p(int width, int height);

}  // namespace rainshot
