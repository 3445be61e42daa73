#pragma once

#include "pipeline/reuse.h"
#include "shot/shot.h"

namespace rainshot {

/// The light on both sides of a shot's pane, frame by frame.
class Scenery {
public:
    struct Light {
        World outside;
        Rgb room;
        std::optional<World> room_view;
    };

    /// Reads the pictures that do not move. `shot` and `kept` must outlive this.
    Scenery(const Shot& shot, Quality quality, Reuse::Light& kept);

    /// One frame at a time, and quickest in ascending order.
    Light at(int frame);

private:
    World filmed(int frame, const Camera& camera);
    World traced(int frame, const Camera& camera);
    World panorama(std::shared_ptr<const Texture> texture, double frame,
                   const Raster& raster) const;
    std::shared_ptr<const Texture> trace(Reuse::TextureMemo& memo, int frame, const Raster& raster,
                                         const SceneView& view) const;

    const Shot& shot_;
    SceneRequest sampling_;
    Reuse::TextureMemo& background_;
    Reuse::OfQuality& traced_;
    uint64_t key_;  ///< Of what decides the background, besides the frame and the camera.
    std::shared_ptr<const Texture> surround_;
    std::shared_ptr<const Texture> room_;
};

}  // namespace rainshot
