#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/core/text.h"
#include "light/scene/placement.h"
#include "light/scene/settings.h"

namespace rainshot {
namespace {

bool always_zero(const Curve& curve) {
    return curve.lowest() == 0 && curve.highest() == 0;
}

bool always_zero(const Curve3& vector) {
    return std::ranges::all_of(vector, [](const Curve& curve) { return always_zero(curve); });
}

/// `refuse(key, cause)` throws.
void check_shape(const ObjectSettings& object, const auto& refuse) {
    const Shape shape = object.shape;
    const bool tall = shape == Shape::cylinder || shape == Shape::cone;
    if (always_zero(object.axis)) refuse("axis", "an axis cannot be [0, 0, 0]");
    if (std::ranges::any_of(object.scale, [](const Curve& curve) { return always_zero(curve); })) {
        refuse("scale", "a scale of 0 leaves nothing to see");
    }
    if ((tall || shape == Shape::sphere) && always_zero(object.radius)) {
        refuse("radius", "the radius must be above 0");
    }
    if (tall && always_zero(object.height)) refuse("height", "the height must be above 0");
    if ((shape == Shape::square || shape == Shape::box) && always_zero(object.side)) {
        refuse("side", "the side must be above 0");
    }
    if (shape == Shape::triangle && scene::triangle_frame(object).determinant() == 0) {
        refuse("shape", "the triangle's corners are in one line");
    }
    if (shape == Shape::mesh && object.file.empty()) refuse("shape", "a mesh needs a \"file\"");
    if (shape != Shape::mesh && !object.file.empty()) {
        refuse("file", R"(a "file" needs "shape: mesh")");
    }
}

}  // namespace

void check(const SceneSettings& scene, const std::function<Location(std::string_view)>& where) {
    const auto within = [&](std::string_view list, size_t index) {
        return [&where, list, index](std::string_view key, const std::string& cause) {
            throw Error(where(fmt::format("{}.{}.{}", list, index, key)), cause);
        };
    };
    if (scene.camera.position == scene.camera.look_at) {
        throw Error(where("camera.look_at"), "the camera cannot look at its own position");
    }
    if (always_zero(scene.camera.up)) throw Error(where("camera.up"), "up cannot be [0, 0, 0]");

    for (size_t i = 0; i < scene.lights.size(); ++i) {
        if (scene.lights[i].type != LightType::point && always_zero(scene.lights[i].direction)) {
            within("lights", i)("direction", "a direction cannot be [0, 0, 0]");
        }
    }
    std::set<std::string_view> names;
    for (size_t i = 0; i < scene.materials.size(); ++i) {
        const std::string& name = scene.materials[i].name;
        if (name.empty()) within("materials", i)("name", "a material needs a \"name\"");
        if (!names.insert(name).second) {
            within("materials", i)("name", "there is already a material " + in_quotes(name));
        }
    }
    for (size_t i = 0; i < scene.objects.size(); ++i) {
        const std::string& name = scene.objects[i].material;
        if (!name.empty() && !names.contains(name)) {
            within("objects", i)("material", "unknown material " + in_quotes(name));
        }
        check_shape(scene.objects[i], within("objects", i));
    }
}

}  // namespace rainshot
