#pragma once

#include "core/memo.h"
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

    /// Reads the pictures that do not move. `shot` must outlive this.
    Scenery(const Shot& shot, Quality quality);

    /// One frame at a time, and quickest in ascending order.
    Light at(int frame);

private:
    World filmed(int frame, const Camera& camera);
    World traced(int frame, const Camera& camera);
    World panorama(std::shared_ptr<const Texture> texture, double frame,
                   const Raster& raster) const;
    std::shared_ptr<const Texture> trace(Memo<std::shared_ptr<const Texture>>& memo, int frame,
                                         const Raster& raster, const SceneView& view) const;

    const Shot& shot_;
    SceneRequest sampling_;
    Memo<std::shared_ptr<const Texture>> background_;
    Memo<std::shared_ptr<const Texture>> traced_surround_;
    std::shared_ptr<const Texture> surround_;
    std::shared_ptr<const Texture> room_;
};

}  // namespace rainshot
