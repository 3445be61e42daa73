#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "io/scenes/rt.h"
#include "light/scene/tracer.h"

namespace rainshot {

class Document;

/// The `scene` section, and the keys of `background` that put a scene behind the window.
struct SceneKeys {
    std::filesystem::path file;
    RtAnchor rt_anchor = RtAnchor::center;
    /// Those of the file, under the shot's own. Its lists hold only what the shot adds.
    SceneSettings settings;

    std::filesystem::path background_file;
    bool as_background = false;

    bool behind_window() const { return as_background || !background_file.empty(); }
};

void describe(Schema& schema, SceneKeys& keys);
void describe_background(Schema& schema, SceneKeys& keys);

/// A scene, ready to trace.
struct OpenScene {
    SceneTracer tracer;
    std::vector<std::filesystem::path> files;        ///< All that were read to make it.
    std::optional<std::array<int, 2>> resolution{};  ///< What its file asks for.
    uint64_t stamp = 0;                              ///< Of `files`, as they were then.
};

/// Reads the scene of a shot's `document`, and fills `keys`. Null if it has none.
std::shared_ptr<const OpenScene> open_scene(const Document& document, SceneKeys& keys);

}  // namespace rainshot
