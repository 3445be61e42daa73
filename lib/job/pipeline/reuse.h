#pragma once

#include "base/core/cache.h"
#include "job/pipeline/water_history.h"
#include "light/render/renderer.h"

namespace rainshot {

/// What one shot's source leaves for the next, each under a hash of its inputs, so that an edit
/// costs only what it touches. It serves one source at a time.
struct Reuse {
    using TextureCache = Cache<std::shared_ptr<const Texture>>;

    /// Drafts and refinements take turns, and must not evict each other.
    struct OfQuality {
        Cache<std::unique_ptr<Renderer>> renderer;
        TextureCache plate;  ///< Of a 3D scene, as is `surround`.
        TextureCache surround;
    };
    struct Light {
        TextureCache background;
        TextureCache surround;
        TextureCache room;
        Cache<std::shared_ptr<const Matte>> wipe;
        std::array<OfQuality, quality_names.size()> qualities;

        OfQuality& at(Quality quality) { return qualities.at(static_cast<size_t>(quality)); }
    };

    bool rewinds = false;  ///< See WaterHistory.
    Cache<std::unique_ptr<WaterHistory>> water{};
    Light light{};
};

}  // namespace rainshot
