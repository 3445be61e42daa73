#include "job/commands/open_scene.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "base/core/random.h"
#include "base/core/text.h"
#include "base/params/document.h"
#include "base/params/parameter.h"
#include "base/params/writer.h"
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
    std::vector<SignedFile> files;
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
    scene.lights.append_range(std::views::as_rvalue(lights));
    scene.materials.append_range(std::views::as_rvalue(materials));
    scene.objects.append_range(std::views::as_rvalue(objects));
    check(scene, [&](auto key) { return document.where(fmt::format("scene.{}", key)); });
}

void assemble(const Document& document, SceneKeys& keys, Assembly& assembly);

void add_file(const Path& file, RtAnchor anchor, Assembly& assembly) {
    assembly.files.emplace_back(file);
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
    for (const Path& base : document.bases()) assembly.files.emplace_back(base);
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

std::optional<OpenScene> open_scene(const Document& document, SceneKeys& keys) {
    if (!has_scene(document, keys)) return std::nullopt;
    Assembly assembly;
    assemble(document, keys, assembly);
    keys.present = true;
    uint64_t identity = std::hash<std::string>()(
        yaml_of([&](Schema& schema) { describe(schema, assembly.settings); }));
    const SceneAssets assets{
        .mesh = [&](const Path& file) { return read_stl(assembly.files.emplace_back(file).path); },
        .picture =
            [&](const Path& file) { return read_picture(assembly.files.emplace_back(file).path); }};
    auto tracer = std::make_shared<const SceneTracer>(std::move(assembly.settings), assets);
    for (const SignedFile& file : assembly.files) identity = mix(identity, file.signature);
    return OpenScene{{std::move(tracer), identity}, std::move(assembly.files), assembly.resolution};
}

}  // namespace rainshot
