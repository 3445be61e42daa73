#pragma once

#include "job/pipeline/matte.h"
#include "job/pipeline/room_picture.h"
#include "job/pipeline/textures.h"
#include "job/pipeline/water_history.h"
#include "light/render/renderer.h"

namespace rainshot {

/// The caches that one job leaves for the next, so that an edit costs only what it touches. It
/// serves one job at a time.
struct Reuse {
    /// Drafts and refinements take turns, and must not evict each other.
    struct OfQuality {
        Cache<Renderer::Inputs> renderer;
        Cache<SceneTexture> plate;
        Cache<SceneTexture> detailed_plate;
        Cache<SceneTexture> surround;
        Cache<FramedRoom> room;
    };
    struct Pictures {
        Cache<PictureTexture> background;
        Cache<InferredLight::Inputs> inferred;
        Cache<PictureTexture> surround;
        Cache<PictureTexture> room;
        Cache<PlainPicture> depth;
        Cache<GlassCoverage> glass;
        Cache<RoomPicture> room_picture;
        Cache<MatteOnPane> fog_wipe;
        std::array<OfQuality, quality_names.size()> qualities;

        OfQuality& at(Quality quality) { return qualities.at(static_cast<size_t>(quality)); }
    };

    bool rewinds = false;  ///< See WaterHistory.
    Cache<WaterHistory::Inputs> water{};
    WaterShaper shaper{};
    Pictures pictures{};
};

}  // namespace rainshot
