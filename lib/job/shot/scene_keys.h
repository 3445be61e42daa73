#pragma once

#include <filesystem>

#include "io/scenes/rt.h"
#include "light/scene/settings.h"

namespace rainshot {

/// The `scene` section, and the keys of `background` that put a scene behind the window.
struct SceneKeys {
    std::filesystem::path file;
    RtAnchor rt_anchor = RtAnchor::center;
    /// Those of the file, under the shot's own. Its lists hold only what the shot adds.
    SceneSettings settings;

    std::filesystem::path background_file;
    bool as_background = false;

    /// Not a key: whether the shot has a scene at all.
    bool present = false;

    bool behind_window() const { return as_background || !background_file.empty(); }
};

void describe(Schema& schema, SceneKeys& keys);
void describe_background(Schema& schema, SceneKeys& keys);

}  // namespace rainshot
