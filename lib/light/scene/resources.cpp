#include "light/scene/resources.h"

#include <map>

#include "base/core/text.h"
#include "light/scene/maps.h"

namespace rainshot::scene {
namespace {

using Path = std::filesystem::path;

/// Makes each texture and mesh once, however many things use it.
class Loader {
public:
    Loader(const SceneAssets& assets, Shading shading) : assets_(assets), shading_(shading) {}

    std::shared_ptr<const MeshBvh> mesh(const Path& path) {
        auto& mesh = meshes_[path];
        if (!mesh) mesh = std::make_shared<MeshBvh>(assets_.mesh(path));
        return mesh;
    }

    std::shared_ptr<const Texture> colours(const Path& path) {
        if (path.empty()) return nullptr;
        return texture("colours", path, [&] {
            return shading_ == Shading::display ? stored(path) : assets_.picture(path);
        });
    }

    LoadedMaterial material(const MaterialSettings& settings) {
        const bool marble = settings.pattern == SurfacePattern::marble;
        return {settings, colours(settings.texture),
                marble ? texture("marble", {}, marble_veins) : nullptr, slopes(settings)};
    }

private:
    Picture stored(const Path& path) const { return as_stored(assets_.picture(path)); }

    std::shared_ptr<const Texture> texture(std::string_view use, const Path& path,
                                           const auto& make) {
        auto& texture = textures_[{use, path}];
        if (!texture) texture = std::make_shared<Texture>(make());
        return texture;
    }

    std::shared_ptr<const Texture> slopes(const MaterialSettings& material) {
        if (const Path& path = material.normal_map; !path.empty()) {
            return texture("normals", path, [&] { return slopes_from_normals(stored(path)); });
        }
        if (const Path& path = material.bump_map; !path.empty()) {
            return texture("heights", path, [&] { return slopes_from_heights(stored(path)); });
        }
        if (material.relief == Relief::none) return nullptr;
        return texture("dimples", {}, [] { return slopes_from_heights(dimple_heights()); });
    }

    const SceneAssets& assets_;
    Shading shading_;
    std::map<Path, std::shared_ptr<const MeshBvh>> meshes_;
    std::map<std::pair<std::string_view, Path>, std::shared_ptr<const Texture>> textures_;
};

MaterialSettings toggled(MaterialSettings material, const SphereToggles& toggles) {
    if (toggles.texture) {
        material.texture = toggles.texture_image;
        material.pattern =
            toggles.texture_image.empty() ? SurfacePattern::marble : SurfacePattern::plain;
        material.color = {0.92, 0.88, 0.8};
        material.color2 = {0.1, 0.25, 0.3};
        material.repeat = {toggles.texture_image.empty() ? 2.0 : 1.0, 1};
    } else if (toggles.checker) {
        material.texture.clear();
        material.pattern = SurfacePattern::checker;
        material.color2 = {0, 0, 0};
        material.checks = {20, 10};
    }
    if (toggles.bump) {
        material.relief = Relief::dimples;
        material.bump_map.clear();
        material.normal_map = toggles.normal_map;
    }
    return material;
}

}  // namespace

Resources::Resources(SceneSettings scene, const SceneAssets& assets) : settings(std::move(scene)) {
    Loader load(assets, settings.shading);
    sky = load.colours(settings.sky.image);

    const MaterialSettings plain;
    std::map<std::string_view, const MaterialSettings*> named{{"", &plain}};
    for (const MaterialSettings& material : settings.materials) named[material.name] = &material;

    // A material that spheres share with other shapes is made twice: with and without the toggles.
    std::map<std::pair<std::string_view, bool>, size_t> made;
    for (const ObjectSettings& object : settings.objects) {
        const bool sphere = object.shape == Shape::sphere;
        const auto [entry, fresh] = made.try_emplace({object.material, sphere}, materials.size());
        if (fresh) {
            const auto found = named.find(object.material);
            if (found == named.end()) throw Error("unknown material " + in_quotes(object.material));
            materials.push_back(load.material(
                toggled(*found->second, sphere ? settings.spheres : SphereToggles{})));
        }
        objects.push_back(
            {entry->second, object.shape == Shape::mesh ? load.mesh(object.file) : nullptr});
    }
}

}  // namespace rainshot::scene
