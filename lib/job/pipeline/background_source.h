#pragma once

#include "job/pipeline/reuse.h"
#include "job/shot/shot.h"

namespace rainshot {

/// The light on both sides of a shot's pane, frame by frame.
class BackgroundSource {
public:
    struct Light {
        Environment outside;
        Rgb room;
        std::optional<Environment> room_view;
    };

    /// Reads the pictures that do not move. `shot` and `kept` must outlive this.
    BackgroundSource(const Shot& shot, Quality quality, Reuse::Light& kept);

    /// One frame at a time, and quickest in ascending order.
    Light at(int frame);

private:
    Environment filmed(int frame, const Camera& camera);
    Environment traced(int frame, const Camera& camera);
    Environment panorama(std::shared_ptr<const Texture> texture, double frame,
                         const Raster& raster) const;
    std::shared_ptr<const Texture> trace(Reuse::TextureCache& memo, int frame, const Raster& raster,
                                         const SceneView& view) const;

    const Shot& shot_;
    SceneRequest sampling_;
    Reuse::TextureCache& background_;
    Reuse::OfQuality& traced_;
    uint64_t key_;  ///< Of what decides the background, besides the frame and the camera.
    std::shared_ptr<const Texture> surround_;
    std::shared_ptr<const Texture> room_;
};

}  // namespace rainshot
