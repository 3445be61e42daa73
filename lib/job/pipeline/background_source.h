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

    struct Light {
        Illumination illumination;
        std::optional<CameraMotion> motion;
        std::optional<RoomInFrame> room;
    };

    /// One frame at a time, and quickest in ascending order.
    Light at(int frame);

private:
    const RoomPicture::Parts& room_picture(int frame);
    std::optional<RoomInFrame> room_in_frame(int frame);
    bool view_changes(int frame) const;
    Atmosphere atmosphere(int frame) const;
    Shared<Texture> picture(int frame);
    Environment filmed(FrameTime time);
    void infer_light(int frame, Illumination& light);
    Environment traced(int frame, const Raster& raster, Cache<SceneTexture>& cache);
    Environment room(FrameTime time);
    Environment panorama(Shared<Texture> texture, FrameTime time) const;
    Framing framing(FrameTime time) const;
    std::optional<CameraMotion> motion(int frame);

    const Shot& shot_;
    const Assets& assets_;
    const RenderRequest& request_;
    Reuse::Pictures& caches_;
};

}  // namespace rainshot
