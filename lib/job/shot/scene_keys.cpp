#include "job/shot/scene_keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/core/file_signature.h"
#include "base/core/text.h"
#include "base/params/document.h"
#include "base/params/parameter.h"
#include "io/scenes/import.h"
#include "io/scenes/stl.h"
#include "io/stills/picture.h"
#include "job/shot/shot.h"

namespace rainshot {
namespace {

using Path = std::filesystem::path;

constexpr size_t longest_chain = 8;

/// A scene as its files build it up, each on the one that it names.
struct Assembly {
    SceneSettings settings;
    std::vector<Path> files;
    std::optional<std::array<int, 2>> resolution;
};

bool has_scene(const Document& document, const SceneKeys& keys) {
    SceneSettings any;
    return !keys.file.empty() || keys.behind_window() ||
           std::ranges::any_of(declarations_of([&](Schema& schema) { describe(schema, any); }),
                               [&](const auto& key) { return document.has("scene." + key.name); });
}

void require_assets(const SceneSettings& scene, const Document& document) {
    const auto require = [&](const Path& file, const std::string& key) {
        if (!file.empty()) require_file(file, document.where("scene." + key));
    };
    require(scene.sky.image, "sky.image");
    require(scene.spheres.texture_image, "spheres.texture_image");
    require(scene.spheres.normal_map, "spheres.normal_map");
    for (size_t i = 0; i < scene.materials.size(); ++i) {
        require(scene.materials[i].texture, fmt::format("materials.{}.texture", i));
        require(scene.materials[i].bump_map, fmt::format("materials.{}.bump_map", i));
        require(scene.materials[i].normal_map, fmt::format("materials.{}.normal_map", i));
    }
    for (size_t i = 0; i < scene.objects.size(); ++i)
        require(scene.objects[i].file, fmt::format("objects.{}.file", i));
}

/// Reads the document's keys over `scene`. Its own list items come first, so that their indices
/// are those of its key paths.
void overlay(const Document& document, SceneKeys& keys, SceneSettings& scene) {
    auto lights = std::exchange(scene.lights, {});
    auto materials = std::exchange(scene.materials, {});
    auto objects = std::exchange(scene.objects, {});
    keys = read_shot(document, {.scene = {.rt_anchor = keys.rt_anchor, .settings = scene}}).scene;
    scene = keys.settings;
    require_assets(scene, document);

    std::set<std::string> replaced;
    for (const MaterialSettings& material : scene.materials) replaced.insert(material.name);
    std::erase_if(materials, [&](const auto& each) { return replaced.contains(each.name); });
    std::ranges::move(lights, std::back_inserter(scene.lights));
    std::ranges::move(materials, std::back_inserter(scene.materials));
    std::ranges::move(objects, std::back_inserter(scene.objects));
    check(scene, [&](auto key) { return document.where(fmt::format("scene.{}", key)); });
}

void assemble(const Document& document, SceneKeys& keys, Assembly& assembly);

void add_file(const Path& file, RtAnchor anchor, Assembly& assembly) {
    assembly.files.push_back(file);
    if (is_importable(file)) {
        ImportedScene imported = import_scene(file, anchor);
        assembly.settings = std::move(imported.settings);
        assembly.resolution = imported.resolution;
        return;
    }
    const Document document = Document::load(file);
    Shot shot = read_shot(document, {.scene = {.rt_anchor = anchor}});
    if (!has_scene(document, shot.scene)) throw Error({file.string()}, "this shot has no scene");
    assemble(document, shot.scene, assembly);
    if (document.has("resolution")) assembly.resolution = shot.resolution;
}

void assemble(const Document& document, SceneKeys& keys, Assembly& assembly) {
    const bool behind = !keys.background_file.empty();
    const Path& file = behind ? keys.background_file : keys.file;
    const Location where = document.where(behind ? "background.scene" : "scene.file");
    if (behind && !keys.file.empty())
        throw Error(where, "background.scene and scene.file both name a scene; keep one");
    if (!file.empty()) {
        require_file(file, where);
        if (assembly.files.size() == longest_chain) {
            throw Error(where, fmt::format("scenes name one another in a circle, or over {} deep",
                                           longest_chain));
        }
        add_file(file, keys.rt_anchor, assembly);
    }
    overlay(document, keys, assembly.settings);
}

}  // namespace

void describe(Schema& schema, SceneKeys& keys) {
    static constexpr std::array<Schema::Name, 2> anchors = {"center", "base"};
    schema.path("file", keys.file,
                "A `.rt`, a course `.json` or another shot to start from. The keys below change "
                "it, and the lists add to its own.");
    schema.choice("rt_anchor", keys.rt_anchor, anchors,
                  "Where a `.rt` cylinder or cone sits on its point. MiniRT's own need `base`.");
    describe(schema, keys.settings);
}

void describe_background(Schema& schema, SceneKeys& keys) {
    schema.path("scene", keys.background_file,
                "A 3D scene in place of `image`: a `.rt`, a course `.json` or a shot. The keys of "
                "`scene` apply to it.");
    schema.flag("own_scene", keys.as_background, "Put this shot's own `scene` behind the window.");
}

std::shared_ptr<const OpenScene> open_scene(const Document& document, SceneKeys& keys) {
    if (!has_scene(document, keys)) return nullptr;
    Assembly assembly;
    assemble(document, keys, assembly);
    const SceneAssets assets{
        .mesh = [&](const Path& file) { return read_stl(assembly.files.emplace_back(file)); },
        .picture =
            [&](const Path& file) { return read_picture(assembly.files.emplace_back(file)); }};
    SceneTracer tracer(std::move(assembly.settings), assets);
    const uint64_t stamp = files_signature(assembly.files);
    return std::make_shared<OpenScene>(
        OpenScene{std::move(tracer), std::move(assembly.files), assembly.resolution, stamp});
}

}  // namespace rainshot
