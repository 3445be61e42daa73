#include "light/scene/settings.h"

#include "base/params/schema.h"

namespace rainshot {
namespace {

constexpr Range anywhere{-1e9, 1e9};
constexpr Range length{0, 1e9};
constexpr Range brightness{0, 1e9};
constexpr Range fraction{0, 1};
constexpr Range turn{-1e6, 1e6, unit::deg};

template <class... Text>
constexpr auto names(Text... text) {
    return std::array{Schema::Name(text)...};
}

void describe_glass(Schema& schema, MaterialSettings& material) {
    schema.number("transparency", material.transparency, fraction,
                  "The share that is glass, and not the surface described above.");
    schema.number("index_of_refraction", material.ior, {0.1, 10},
                  "Water is 1.33, glass 1.5 and diamond 2.4.");
    schema.numbers("tint", material.tint, fraction,
                   "Colours light each time it crosses the glass.");
    static constexpr auto laws = names("exact", "schlick");
    schema.choice("fresnel", material.fresnel, laws, "The law for how much the glass reflects.");
    static constexpr auto shadows = names("filtered", "full", "none");
    schema.choice("shadow", material.shadow, shadows,
                  "A `filtered` shadow lets through what the glass does.");
}

void describe_maps(Schema& schema, MaterialSettings& material) {
    static constexpr auto patterns = names("plain", "checker", "world_checker", "marble");
    schema.choice("pattern", material.pattern, patterns,
                  "Of `color` and `color2`. A `checker` follows the shape; a `world_checker` is "
                  "laid out in the scene's X and Z.");
    schema.numbers("color2", material.color2, brightness, "The pattern's other colour.");
    schema.number("checker_size", material.checker_size, {1e-6, 1e9},
                  "The side of a `world_checker`'s squares.");
    schema.integers(
        "checks", material.checks, {1, 10000},
        "A `checker`'s squares across and down the shape. On a plane or a mesh, in a unit.");
    schema.path("texture", material.texture, "A picture in place of the colour and pattern.");
    schema.numbers("repeat", material.repeat, {1e-6, 1e6},
                   "How often pictures, `marble` and `dimples` fit across and down the shape. On a "
                   "plane or a mesh, in a unit.");
    static constexpr auto reliefs = names("none", "dimples");
    schema.choice("relief", material.relief, reliefs, "A built-in bump map.");
    schema.path("bump_map", material.bump_map, "A picture of heights, in place of `relief`.");
    schema.path("normal_map", material.normal_map,
                "A picture of normals, with red to its right and green to its top, in place of "
                "`bump_map`.");
    schema.number("bump_strength", material.bump_strength, {-100, 100},
                  "Scales the slopes. At 1, a bump map's white is a hundredth of its width high.");
}

}  // namespace

void describe(Schema& schema, SceneCameraSettings& camera) {
    static constexpr auto projections = names("perspective", "equirect");
    schema.choice("projection", camera.projection, projections,
                  "An `equirect` sees all round, with the aim at its centre.");
    schema.numbers("position", camera.position, anywhere, "Scenes are right-handed, with Y up.");
    schema.numbers("look_at", camera.look_at, anywhere, "The point at the picture's centre.");
    schema.numbers("up", camera.up, anywhere, "Roughly the way to the picture's top.");
    schema.number("field_of_view_deg", camera.field_of_view, {0.01, 179.9, unit::deg},
                  "Horizontal.");
    schema.number("aspect", camera.aspect, {0.01, 100},
                  "The view's width over its height, stretched to fill the frame. Omitted: the "
                  "frame's.");
    schema.number("near_clip", camera.near_clip, length, "Nothing nearer than this is seen.");
    schema.number("aperture", camera.aperture, length,
                  "The lens's diameter, for depth of field. At 0 everything is sharp.");
    schema.number("focus", camera.focus, {1e-6, 1e9},
                  "The distance in focus. Omitted: that of `look_at`.");
    schema.integer("blades", camera.blades, {0, 16},
                   "Of the aperture. With fewer than 3 it is round.");
    schema.number("blade_rotation_deg", camera.blade_rotation, turn, "Anticlockwise.");
    schema.number("squeeze", camera.squeeze, {1, 3},
                  "Bokeh is this many times as tall as it is wide.");
    schema.number("cats_eye", camera.cats_eye, fraction,
                  "How far the barrel narrows bokeh towards the corners.");
}

void describe(Schema& schema, SkySettings& sky) {
    schema.numbers("color", sky.color, brightness, "The same in every direction.");
    schema.numbers("horizon", sky.horizon, brightness, "A glow added near the horizon.");
    schema.path("image", sky.image, "An equirect panorama, added too. Its centre is towards -Z.");
    schema.number("intensity", sky.intensity, brightness, "Multiplies the image.");
    schema.number("rotation_deg", sky.rotation, turn, "Turns the image to the left.");
}

void describe(Schema& schema, LightSettings& light) {
    static constexpr auto types = names("point", "directional", "spot");
    schema.choice("type", light.type, types, "A `directional` light is as far away as the sun.");
    schema.numbers("position", light.position, anywhere, "Of a point or spot light.");
    schema.numbers("direction", light.direction, anywhere,
                   "The way that a directional or spot light shines.");
    schema.numbers("color", light.color, brightness, "Red, green and blue.");
    schema.number("intensity", light.intensity, brightness,
                  "At 1, a white surface that faces the light from one unit away looks white.");
    static constexpr auto falloffs = names("inverse_square", "none");
    schema.choice("falloff", light.falloff, falloffs, "How a point or spot light fades.");
    schema.number("cone_deg", light.cone, {0.01, 360, unit::deg}, "A spot's full width.");
    schema.number("softness", light.softness, fraction, "The share of that over which it fades.");
    schema.number("ball_radius", light.ball_radius, length,
                  "Draws a point or spot light as a ball, which casts no shadow.");
}

void describe(Schema& schema, MaterialSettings& material) {
    schema.text("name", material.name, "What objects call it.");
    schema.numbers("color", material.color, brightness, "The diffuse colour.");
    schema.number("ambient", material.ambient, brightness, "Scales the ambient light on `color`.");
    schema.numbers("ambient_color", material.ambient_color, brightness,
                   "A further colour that only ambient light shows.");
    schema.numbers("specular", material.specular, brightness, "The colour of highlights.");
    schema.number("shininess", material.shininess, {0, 1e6}, "Higher makes highlights smaller.");
    static constexpr auto highlights = names("blinn_phong", "phong");
    schema.choice("highlight", material.highlight, highlights, "The law for highlights.");
    schema.numbers("mirror", material.mirror, fraction, "How much of each colour it reflects.");
    schema.numbers("emission", material.emission, brightness,
                   "Its own light, which is seen and reflected but lights nothing.");
    schema.number("glow", material.glow, brightness,
                  "Emits its colour, pattern or texture too, times this.");
    describe_glass(schema, material);
    describe_maps(schema, material);
    static constexpr auto backs = names("flipped", "unflipped", "dark_inside");
    schema.choice("back_face", material.back_face, backs,
                  "A `flipped` back is lit from its own side, and an `unflipped` one looks as the "
                  "front does. `dark_inside` flips flat faces, and leaves the inside of curved "
                  "ones to ambient light.");
    schema.flag("clamp_light", material.clamp_light,
                "However bright the lights, it shows no more than its colour and highlights.");
}

void describe(Schema& schema, ObjectSettings& object) {
    static constexpr auto shapes =
        names("sphere", "plane", "cylinder", "cone", "triangle", "square", "box", "mesh");
    schema.choice("shape", object.shape, shapes, "A plane is endless; cylinders have caps.");
    schema.text("material", object.material, "The name of one. Omitted: plain grey.");
    schema.numbers("position", object.position, anywhere,
                   "Of its centre, which for a cylinder or cone is half way up.");
    schema.numbers("axis", object.axis, anywhere,
                   "Where its own Y points: the normal of a plane or square, the length of a "
                   "cylinder, or the way to a cone's tip.");
    schema.numbers("rotation_deg", object.rotation, turn,
                   "About X, then Y, then Z, before it is tipped to `axis`.");
    schema.numbers("scale", object.scale, anywhere, "Along its own X, Y and Z.");
    schema.number("radius", object.radius, length, "Of a sphere, a cylinder or a cone's base.");
    schema.number("height", object.height, length, "Of a cylinder or cone.");
    schema.number("side", object.side, length, "Of a square or box.");
    schema.numbers("a", object.a, anywhere, "A triangle's first corner.");
    schema.numbers("b", object.b, anywhere, "Its second.");
    schema.numbers("c", object.c, anywhere, "Its third. From the front they run anticlockwise.");
    schema.path("file", object.file, "A mesh's STL file.");
}

void describe(Schema& schema, SphereToggles& spheres) {
    schema.flag("checker", spheres.checker, "Checks of black and the sphere's colour.");
    schema.flag("texture", spheres.texture, "A texture in place of the colour and checks.");
    schema.flag("bump", spheres.bump, "Bumps.");
    schema.path("texture_image", spheres.texture_image, "That texture. Omitted: marble.");
    schema.path("normal_map", spheres.normal_map, "Those bumps. Omitted: dimples.");
}

void describe(Schema& schema, SceneSettings& scene) {
    schema.section("camera", scene.camera, "Where the scene is seen from.");
    schema.numbers("ambient", scene.ambient, brightness, "Light that reaches every surface.");
    schema.section("sky", scene.sky, "What a ray sees if it meets nothing.");
    schema.list("lights", scene.lights, "Each casts sharp shadows.");
    schema.list("materials", scene.materials, "Surfaces, for objects to name.");
    schema.list("objects", scene.objects, "The shapes in the scene.");
    schema.section("spheres", scene.spheres, "Changes every sphere, in an imported scene too.");
    static constexpr auto shadings = names("linear", "display");
    schema.choice("shading", scene.shading, shadings,
                  "Whether colours are linear light, or sRGB values that stop at white.");
    schema.integer("max_depth", scene.max_depth, {0, 64},
                   "How often a ray may be reflected or refracted.");
    schema.number("faintest", scene.throughput_cutoff, {1e-5, 1},
                  "A ray that counts for less than this share of its pixel is dropped.");
}

}  // namespace rainshot
