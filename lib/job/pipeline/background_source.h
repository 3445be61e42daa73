#pragma once

#include "job/pipeline/request.h"
#include "job/pipeline/reuse.h"
#include "job/shot/shot.h"

namespace rainshot {

/// The light on both sides of a shot's pane, frame by frame.
class BackgroundSource {
public:
    /// Each must outlive this.
    BackgroundSource(const Shot& shot, const Assets& assets, const RenderRequest& request,
                     Reuse::Pictures& caches)
        : shot_(shot), assets_(assets), request_(request), caches_(caches) {}

    /// One frame at a time, and quickest in ascending order.
    Illumination at(int frame);

private:
    Environment filmed(int frame, const Raster& raster);
    Environment traced(int frame, const PaneView& view, const Raster& raster,
                       Cache<SceneTexture>& cache);
    Environment panorama(Shared<Texture> texture, double frame, const Raster& raster) const;

    const Shot& shot_;
    const Assets& assets_;
    const RenderRequest& request_;
    Reuse::Pictures& caches_;
};

}  // namespace rainshot
