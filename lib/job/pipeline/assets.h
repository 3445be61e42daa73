#pragma once

#include <optional>
#include <vector>

#include "base/core/cache.h"
#include "base/core/drop_record.h"
#include "base/image/picture_source.h"
#include "light/optics/pane_projection.h"
#include "light/scene/tracer.h"

namespace rainshot {

/// A 3D scene, ready to trace.
struct SceneAsset {
    Shared<SceneTracer> tracer;
    uint64_t identity = 0;  ///< It is the same for two scenes only if their pictures are.

    bool operator==(const SceneAsset& other) const { return identity == other.identity; }
};

/// What a shot's settings name, whether it came from files or from memory. It needs a background
/// or a scene, and the rest may be empty.
struct Assets {
    Shared<PictureSource> background;
    SceneAsset scene{};
    Shared<PictureSource> surround{};
    Shared<PictureSource> room{};
    Shared<PictureSource> window_matte{};
    Shared<PictureSource> outside{};
    Shared<PictureSource> depth{};
    Shared<PictureSource> rain_matte{};
    Shared<PictureSource> fog_wipe{};
    std::vector<DropRecord> drops{};
    /// The views whose frames the mattes cover. Omitted: the shot's first view.
    std::optional<PaneProjection> rain_matte_view{};
    std::optional<PaneProjection> fog_wipe_view{};
};

}  // namespace rainshot
