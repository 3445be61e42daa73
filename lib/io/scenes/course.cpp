#include "io/scenes/course.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "base/core/text.h"
#include "base/params/field.h"
#include "io/scenes/json_tree.h"

namespace rainshot {
namespace {

using Eigen::Vector3d;
using Materials = std::map<std::string, MaterialSettings>;

constexpr Range anywhere{-largest_coordinate, largest_coordinate};
constexpr Range not_negative{0, largest_coordinate};
constexpr Range positive{1e-6, largest_coordinate};

/// If the key is repeated, its last value counts.
std::optional<YamlField> optional(const YamlField& object, std::string_view key) {
    object.expect_section();
    for (const YamlNode& child : std::views::reverse(object.node().children)) {
        if (child.key == key) return object.child(child);
    }
    return std::nullopt;
}

YamlField required(const YamlField& object, std::string_view key) {
    if (const auto field = optional(object, key)) return *field;
    throw Error(object.node().where(),
                fmt::format("{} is missing", in_quotes(join_key_path(object.key_path(), key))));
}

std::vector<YamlField> items_of(const std::optional<YamlField>& list) {
    if (!list) return {};
    if (list->node().children.size() <= most_elements) return list->items("a list");
    throw Error(list->node().where(), fmt::format("there are more than {} items", most_elements));
}

Vector3d vector_of(const YamlField& field, const Range& range = anywhere) {
    Vector3d vector;
    field.numbers({vector.data(), 3}, range);
    return vector;
}

Vector3d direction_of(const YamlField& field) {
    const Vector3d vector = vector_of(field);
    if (std::isnormal(vector.squaredNorm())) return vector.normalized();
    throw Error(field.node().where(), fmt::format("{} has no length", in_quotes(field.key_path())));
}

Curve3 colour_of(const YamlField& field) {
    return constant(vector_of(field, not_negative));
}

void read_chess_keys(const YamlField& entry, MaterialSettings& material) {
    const auto number = [&](std::string_view key, const Range& range, double otherwise) {
        const auto field = optional(entry, key);
        return field ? field->number(range) : otherwise;
    };
    const auto colour = [&](std::string_view key, const Curve3& otherwise) {
        const auto field = optional(entry, key);
        return field ? colour_of(*field) : otherwise;
    };
    material.ior = number("index_of_refraction", {0.1, 10}, 1);
    material.transparency = number("transparency", {0, 1}, 0);
    const auto checkered = optional(entry, "use_checkerboard");
    if (!checkered || !checkered->flag()) return;
    material.pattern = SurfacePattern::world_checker;
    material.checker_size = number("checkerboard_scale", positive, 1);
    // The checkerboard's colours replace both kd and ka.
    material.color = colour("checkerboard_color1", {1, 1, 1});
    material.color2 = colour("checkerboard_color2", {0, 0, 0});
    material.ambient = 1.0;
    material.ambient_color = {0, 0, 0};
}

MaterialSettings material_of(const YamlField& entry) {
    MaterialSettings material{.name = required(entry, "name").text("a name"),
                              .color = colour_of(required(entry, "kd")),
                              .ambient = 0.0,
                              .ambient_color = colour_of(required(entry, "ka")),
                              .specular = colour_of(required(entry, "ks")),
                              .shininess = required(entry, "phong_exponent").number(not_negative),
                              .mirror = colour_of(required(entry, "km")),
                              .fresnel = Fresnel::schlick,
                              .back_face = BackFace::unflipped};
    if (material.name.empty()) throw Error(entry.node().where(), "this material's name is empty");
    read_chess_keys(entry, material);
    return material;
}

LightSettings light_of(const YamlField& entry) {
    // These names are in the order of the enum LightType.
    constexpr std::array<std::string_view, 2> types{"point", "directional"};
    LightSettings light{.type = static_cast<LightType>(required(entry, "type").choice(types)),
                        .color = colour_of(required(entry, "color")),
                        .falloff = Falloff::none};
    if (light.type == LightType::point) {
        light.position = constant(vector_of(required(entry, "position")));
    } else {
        light.direction = constant(direction_of(required(entry, "direction")));
    }
    return light;
}

void read_object(const YamlField& entry, const Materials& materials, ImportedScene& scene) {
    constexpr std::array<std::string_view, 4> types{"sphere", "plane", "triangle", "soup"};
    constexpr std::array shapes{Shape::sphere, Shape::plane, Shape::triangle, Shape::mesh};
    const YamlField material = required(entry, "material");
    ObjectSettings object{.shape = shapes.at(required(entry, "type").choice(types)),
                          .material = material.text("a name")};
    if (!materials.contains(object.material)) {
        throw Error(material.node().where(),
                    fmt::format("unknown material {}", in_quotes(object.material)));
    }
    if (object.shape == Shape::sphere) {
        object.position = constant(vector_of(required(entry, "center")));
        object.radius = required(entry, "radius").number(not_negative);
    } else if (object.shape == Shape::plane) {
        object.position = constant(vector_of(required(entry, "point")));
        object.axis = constant(direction_of(required(entry, "normal")));
    } else if (object.shape == Shape::triangle) {
        const YamlField list = required(entry, "corners");
        const auto corners = list.items("a list of three points");
        if (corners.size() != 3) throw Error(list.node().where(), R"("corners" must be three)");
        corners[0].numbers(object.a, anywhere);
        corners[1].numbers(object.b, anywhere);
        corners[2].numbers(object.c, anywhere);
    } else {
        const YamlField stl = required(entry, "stl");
        object.file = stl.path();
        scene.meshes.push_back({object.file, stl.node().where()});
    }
    add_object(scene.settings, std::move(object));
}

void read_camera(const YamlField& entry, ImportedScene& scene) {
    constexpr std::array<std::string_view, 1> types{"perspective"};
    required(entry, "type").choice(types);
    aim_camera(scene.settings, vector_of(required(entry, "eye")),
               direction_of(required(entry, "look")));
    const double distance = required(entry, "focal_length").number(positive);
    const double width = required(entry, "width").number(positive);
    const double aspect = width / required(entry, "height").number(positive);

    SceneCameraSettings& camera = scene.settings.camera;
    camera.up = constant(direction_of(required(entry, "up")));
    camera.field_of_view = 2 * std::atan(width / 2 / distance);
    camera.aspect = aspect;
    camera.near_clip = distance;  // Nothing in front of the image plane is seen.
    constexpr int columns = 1920;
    scene.resolution = {columns, static_cast<int>(std::clamp<double>(std::round(columns / aspect),
                                                                     1, largest_side))};
}

}  // namespace

ImportedScene parse_course_json(std::string_view bytes, const std::filesystem::path& file) {
    const YamlNode tree = parse_json(plain_text(bytes, file.string()), file);
    const YamlField root(tree, "");
    const YamlField camera = required(root, "camera");
    ImportedScene scene{{.ambient = {0.1, 0.1, 0.1}, .shading = Shading::display, .max_depth = 10}};

    Materials materials;
    for (const YamlField& entry : items_of(optional(root, "materials"))) {
        const MaterialSettings material = material_of(entry);
        materials[material.name] = material;
    }
    for (const auto& [name, material] : materials) scene.settings.materials.push_back(material);
    for (const YamlField& entry : items_of(optional(root, "lights")))
        scene.settings.lights.push_back(light_of(entry));
    for (const YamlField& entry : items_of(required(root, "objects")))
        read_object(entry, materials, scene);
    read_camera(camera, scene);
    return scene;
}

}  // namespace rainshot
