#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/curve.h"
#include "base/core/error.h"
#include "base/core/units.h"

// The one model of a 3D scene. It is right-handed with +Y up, in any one unit of length.
// `describe` in settings.cpp says what each field means; the notes here add what code needs.
namespace rainshot {

class Schema;

/// A point, direction or colour that takes keyframes.
using Curve3 = std::array<Curve, 3>;

enum class SceneProjection : uint8_t { perspective, equirect };

struct SceneCameraSettings {
    SceneProjection projection = SceneProjection::perspective;
    Curve3 position{0, 1, 5};
    Curve3 look_at{0, 0, 0};         ///< It is a point and not a direction.
    Curve3 up{0, 1, 0};              ///< It need not be perpendicular to the aim.
    Curve field_of_view = 50.0_deg;  ///< It is horizontal.
    std::optional<double> aspect;    ///< The image plane is stretched to fill the frame.
    double near_clip = 0;            ///< It is measured along the optical axis.
    Curve aperture = 0.0;            ///< This is the lens's diameter.
    std::optional<Curve> focus;      ///< It is an axial distance, which defaults to `look_at`.
    int blades = 0;
    Curve blade_rotation = 0.0;
    Curve squeeze = 1.0;
    Curve cats_eye = 0.0;
};

/// The sky's radiance is the sum of a plain colour, a glow at the horizon and an environment map.
struct SkySettings {
    Curve3 color{0, 0, 0};
    Curve3 horizon{0, 0, 0};
    std::filesystem::path image;
    Curve intensity = 1.0;
    Curve rotation = 0.0;
};

enum class LightType : uint8_t { point, directional, spot };
enum class Falloff : uint8_t { inverse_square, none };

struct LightSettings {
    LightType type = LightType::point;
    Curve3 position{0, 5, 0};
    Curve3 direction{0, -1, 0};  ///< The way that the light travels.
    Curve3 color{1, 1, 1};
    Curve intensity = 1.0;
    Falloff falloff = Falloff::inverse_square;
    Curve cone = 45.0_deg;  ///< This is the full angle, from edge to edge.
    Curve softness = 0.3;
    /// Without fall-off the ball shows `color` alone; with it, color x intensity / radius^2.
    Curve ball_radius = 0.0;
};

enum class Highlight : uint8_t { blinn_phong, phong };
enum class Fresnel : uint8_t { exact, schlick };
enum class SurfacePattern : uint8_t { plain, checker, world_checker, marble };
enum class Relief : uint8_t { none, dimples };
enum class Shadow : uint8_t { filtered, full, none };

/// How a surface is lit when seen from behind, or from inside.
enum class BackFace : uint8_t {
    flipped,     ///< Its normal turns to the viewer.
    unflipped,   ///< It looks as its front does.
    dark_inside  ///< Flat faces are flipped; inside a curved one there is ambient light alone.
};

/// With A the ambient light, D and S the sums of the lights' diffuse and highlight terms, and C
/// the colour after patterns and textures:
///   surface = C (ambient A + D) + ambient_color A + specular S + emission + glow C
///             + mirror x reflected
///   result  = (1 - T) surface + T (F reflected + (1 - F) tint refracted)
/// `clamp_light` holds (ambient A + D) to 1.
struct MaterialSettings {
    std::string name;
    Curve3 color{0.7, 0.7, 0.7};
    Curve ambient = 1.0;
    Curve3 ambient_color{0, 0, 0};
    Curve3 specular{0.25, 0.25, 0.25};
    Curve shininess = 80.0;
    Highlight highlight = Highlight::blinn_phong;
    Curve3 mirror{0, 0, 0};
    Curve3 emission{0, 0, 0};
    Curve glow = 0.0;

    Curve transparency = 0.0;
    Curve ior = 1.5;
    Curve3 tint{1, 1, 1};
    Fresnel fresnel = Fresnel::exact;
    Shadow shadow = Shadow::filtered;

    /// A `world_checker` has `color` where floor(x / size) + floor(z / size) is even.
    SurfacePattern pattern = SurfacePattern::plain;
    Curve3 color2{0.03, 0.03, 0.03};
    double checker_size = 1;
    std::array<int, 2> checks{8, 8};
    std::filesystem::path texture;
    std::array<double, 2> repeat{1, 1};
    Relief relief = Relief::none;
    std::filesystem::path bump_map;
    std::filesystem::path normal_map;
    Curve bump_strength = 1.0;

    BackFace back_face = BackFace::flipped;
    bool clamp_light = false;
};

enum class Shape : uint8_t { sphere, plane, cylinder, cone, triangle, square, box, mesh };

/// A shape is made about its own origin, scaled, rotated about X, then Y, then Z, tipped so that
/// its Y points along `axis`, and moved to `position`. Planes and squares face their own +Y.
/// Cylinders and cones are centred on the origin, half way up, and a cone's tip is at +Y.
/// While a shape has no size it is not drawn.
struct ObjectSettings {
    Shape shape = Shape::sphere;
    std::string material;  ///< An empty name selects the default material.
    Curve3 position{0, 0, 0};
    Curve3 axis{0, 1, 0};
    Curve3 rotation{0, 0, 0};
    Curve3 scale{1, 1, 1};
    Curve radius = 1.0;  ///< Of a sphere, a cylinder or a cone's base.
    Curve height = 2.0;  ///< Of a cylinder or cone.
    Curve side = 2.0;    ///< Of a square or box.
    /// A triangle's corners. It faces (b - a) x (c - a).
    std::array<double, 3> a{0, 0, 0};
    std::array<double, 3> b{1, 0, 0};
    std::array<double, 3> c{0, 1, 0};
    std::filesystem::path file;  ///< Of a mesh.
};

/// Changes the material of every sphere.
struct SphereToggles {
    bool checker = false;
    bool texture = false;
    bool bump = false;
    std::filesystem::path texture_image;
    std::filesystem::path normal_map;
};

/// What the colours of a scene are. `display` values are held to 0..1 and sRGB-decoded at the end.
enum class Shading : uint8_t { linear, display };

struct SceneSettings {
    SceneCameraSettings camera;
    Curve3 ambient{0.05, 0.05, 0.05};
    SkySettings sky;
    std::vector<LightSettings> lights;
    std::vector<MaterialSettings> materials;
    std::vector<ObjectSettings> objects;
    SphereToggles spheres;
    Shading shading = Shading::linear;
    int max_depth = 10;  ///< It counts the bounces after the first hit.
    double throughput_cutoff = 0.002;
};

/// Adds its keys to the current section, so a caller can put more of its own beside them.
void describe(Schema& schema, SceneSettings& scene);
void describe(Schema& schema, SceneCameraSettings& camera);
void describe(Schema& schema, SkySettings& sky);
void describe(Schema& schema, LightSettings& light);
void describe(Schema& schema, MaterialSettings& material);
void describe(Schema& schema, ObjectSettings& object);
void describe(Schema& schema, SphereToggles& spheres);

/// Throws an Error at the first fault that no one key shows: an unknown or repeated material, a
/// shape that never has a size, a direction of no length. `where` locates a key path within the
/// scene, such as "objects.3.material".
void check(const SceneSettings& scene, const std::function<Location(std::string_view)>& where);

}  // namespace rainshot
