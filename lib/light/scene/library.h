#pragma once

#include <memory>
#include <vector>

#include "light/environment/texture.h"
#include "light/scene/mesh_index.h"
#include "light/scene/tracer.h"

namespace rainshot::scene {

/// What no frame changes: the settings, with each name and path looked up.
struct Library {
    struct Material {
        MaterialSettings settings;
        /// Each may be null. See maps.h.
        std::shared_ptr<const Texture> texture;
        std::shared_ptr<const Texture> veins;
        std::shared_ptr<const Texture> tilts;
    };
    struct Object {
        size_t material = 0;
        std::shared_ptr<const MeshIndex> mesh;
    };

    Library(SceneSettings scene, const SceneAssets& assets);

    SceneSettings settings;
    std::vector<Material> materials;
    std::vector<Object> objects;  ///< In step with the settings' objects.
    std::shared_ptr<const Texture> sky;
};

}  // namespace rainshot::scene
