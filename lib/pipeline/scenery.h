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
    explicit Scenery(const Shot& shot);

    /// One frame at a time, and quickest in ascending order.
    Light at(int frame);

private:
    const Shot& shot_;
    Memo<std::shared_ptr<const Texture>> background_;
    std::shared_ptr<const Texture> surround_;
    std::shared_ptr<const Texture> room_;
};

}  // namespace rainshot
