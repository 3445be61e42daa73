#pragma once

#include <memory>
#include <vector>

#include "light/environment/texture.h"
#include "light/scene/mesh_bvh.h"
#include "light/scene/tracer.h"

namespace rainshot::scene {

/// A material's settings with its mip-mapped textures, each of which may be null. See maps.h.
struct LoadedMaterial {
    MaterialSettings settings;
    std::shared_ptr<const Texture> texture;
    std::shared_ptr<const Texture> veins;
    std::shared_ptr<const Texture> slopes;
};

/// The part of a scene that no frame changes: its settings, with every name and path resolved.
struct Resources {
    struct Object {
        size_t material = 0;
        std::shared_ptr<const MeshBvh> mesh;
    };

    Resources(SceneSettings scene, const SceneAssets& assets);

    SceneSettings settings;
    std::vector<LoadedMaterial> materials;
    std::vector<Object> objects;  ///< They are in the order of `settings.objects`.
    std::shared_ptr<const Texture> sky;
};

}  // namespace rainshot::scene
