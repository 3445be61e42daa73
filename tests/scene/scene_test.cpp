#include <gtest/gtest.h>
#include <hwy/targets.h>
#include <tbb/task_arena.h>

#include <cmath>

#include "base/image/transfer.h"
#include "light/scene/tracer.h"
#include "support/images.h"

namespace rainshot {
namespace {

Curve3 grey(double value) {
    return {value, value, value};
}

/// Red and green give the place in the picture.
Picture chart(const std::filesystem::path& /*path*/) {
    return {painted(64, 64, [](int x, int y) { return Rgb((x + 0.5F) / 64, (y + 0.5F) / 64, 1); }),
            true};
}

/// A square of side 2 that faces +Z.
Mesh panel(const std::filesystem::path& /*path*/) {
    return {{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}};
}

/// One object in the dark, seen from 5 along +Z, where the view is 5 wide.
SceneSettings alone(ObjectSettings object, MaterialSettings material) {
    object.material = material.name = "it";
    return {.camera = {.position = {0, 0, 5}, .field_of_view = 2 * std::atan(0.5)},
            .ambient = grey(0),
            .materials = {material},
            .objects = {object}};
}

const MaterialSettings matte{.color = grey(1), .specular = grey(0)};
const MaterialSettings lamp{.color = grey(1), .specular = grey(0), .glow = 1.0};
const MaterialSettings glass{.transparency = 1.0};
const ObjectSettings wall{.shape = Shape::plane, .axis = {0, 0, 1}};
const LightSettings headlight{.type = LightType::directional, .direction = {0, 0, -1}};

Image picture_of(const SceneSettings& scene, const SceneRequest& request) {
    return SceneTracer(scene, {panel, chart}).render(request);
}

float centre_of(const SceneSettings& scene, int channel = 0) {
    return picture_of(scene, {.width = 1, .height = 1, .samples = 1})[channel].at(0, 0);
}

/// The area that glows, seen from so far away that there is no perspective.
double outline_area(const ObjectSettings& object) {
    SceneSettings scene = alone(object, lamp);
    scene.camera = {.position = {0, 0, 2000}, .field_of_view = 2 * std::atan(2.5 / 2000)};
    return 25 * values_of(picture_of(scene, {.width = 100, .height = 100})[0]).mean();
}

TEST(Shapes, HaveTheirOutlines) {
    EXPECT_NEAR(outline_area({}), pi, 0.02);
    EXPECT_NEAR(outline_area({.rotation = {0, 0, 0.4}, .scale = {2, 0.25, 1}}), pi / 2, 0.02);
    EXPECT_NEAR(outline_area({.shape = Shape::cylinder, .height = 3.0}), 6, 0.02);
    EXPECT_NEAR(outline_area({.shape = Shape::cylinder, .axis = {0, 0, 1}}), pi, 0.02);
    EXPECT_NEAR(outline_area({.shape = Shape::cone, .height = 3.0}), 3, 0.02);
    EXPECT_NEAR(outline_area({.shape = Shape::cone, .axis = {0, 0, -1}}), pi, 0.02);
    EXPECT_NEAR(outline_area({.shape = Shape::triangle, .b = {2, 0, 0}}), 1, 0.02);
    EXPECT_NEAR(outline_area({.shape = Shape::square, .axis = {0, 0, 1}, .side = 3.0}), 9, 0.02);
    EXPECT_NEAR(outline_area({.shape = Shape::box, .rotation = {0, pi / 4, 0}}), 4 * std::sqrt(2),
                0.02);
    EXPECT_NEAR(outline_area({.shape = Shape::mesh, .scale = {2, 1, 1}, .file = "panel"}), 8, 0.02);
    EXPECT_EQ(outline_area({.radius = 0.0}), 0);
}

TEST(Shapes, HaveTheirNormals) {
    const auto cosine = [](const ObjectSettings& object) {
        SceneSettings scene = alone(object, matte);
        scene.lights = {headlight};
        return centre_of(scene);
    };
    EXPECT_NEAR(cosine({.position = {0.6, 0, 0}}), 0.8, 1e-5);
    EXPECT_NEAR(cosine({.position = {1.2, 0, 0}, .scale = {2, 1, 1}}), 0.8 / std::hypot(0.8, 0.3),
                1e-5);
    EXPECT_NEAR(cosine({.shape = Shape::cylinder, .position = {0.6, 0, 0}}), 0.8, 1e-5);
    EXPECT_NEAR(cosine({.shape = Shape::cone, .radius = 3.0, .height = 4.0}), 0.8, 1e-5);
    EXPECT_NEAR(cosine({.shape = Shape::box, .rotation = {0.3, 0, 0}}), std::cos(0.3), 1e-5);
    EXPECT_NEAR(cosine({.shape = Shape::mesh, .rotation = {0.3, 0, 0}, .file = "panel"}),
                std::cos(0.3), 1e-5);
}

TEST(Shapes, NeverShadowThemselves) {
    for (const double size : {1e-3, 1.0, 1e4}) {
        SceneSettings scene =
            alone({.position = {0, 0, -1000 * size}, .radius = 1000 * size}, matte);
        scene.camera.position = {0, 0, 5 * size};
        scene.lights = {headlight};
        EXPECT_GT(
            values_of(picture_of(scene, {.width = 64, .height = 64, .samples = 1})[0]).minCoeff(),
            0.99);
    }
}

TEST(Lights, FadeAndKeepToTheirCones) {
    SceneSettings scene = alone(wall, matte);
    scene.lights = {
        {.position = {3, 0, 4}, .direction = {0, 0, -1}, .intensity = 10.0, .softness = 0.0}};
    EXPECT_NEAR(centre_of(scene), 10 * 0.8 / 25, 1e-5);
    scene.lights[0].falloff = Falloff::none;
    EXPECT_NEAR(centre_of(scene), 8, 1e-4);
    scene.lights[0].type = LightType::spot;
    scene.lights[0].cone = 2 * std::acos(0.79);
    EXPECT_NEAR(centre_of(scene), 8, 1e-4);
    scene.lights[0].cone = 2 * std::acos(0.81);
    EXPECT_EQ(centre_of(scene), 0);
}

TEST(Lights, AreStoppedByWhatIsBetweenAndDimmedByGlass) {
    SceneSettings scene = alone(wall, matte);
    scene.lights = {{.position = {3, 0, 4}, .falloff = Falloff::none, .ball_radius = 0.5}};
    scene.materials.push_back({.name = "ball"});
    scene.objects.push_back({.material = "ball", .position = {6, 0, 8}});
    EXPECT_NEAR(centre_of(scene), 0.8, 1e-5);
    scene.objects[1].position = {1.5, 0, 2};
    EXPECT_EQ(centre_of(scene), 0);
    scene.materials[1].transparency = 0.5;
    EXPECT_NEAR(centre_of(scene), 0.8 * square(0.5) * 0.96 / 1.04, 1e-5);
}

TEST(Surfaces, FollowEitherLawForHighlights) {
    SceneSettings scene = alone(wall, {.color = grey(0), .specular = grey(1), .shininess = 6.0});
    scene.lights = {{.type = LightType::directional, .direction = {-0.6, 0, -0.8}}};
    EXPECT_NEAR(centre_of(scene), std::pow(std::cos(std::acos(0.8) / 2), 6), 1e-5);
    scene.materials[0].highlight = Highlight::phong;
    EXPECT_NEAR(centre_of(scene), std::pow(0.8, 6), 1e-5);
}

TEST(Surfaces, CanClampLightAndShadeInDisplayValues) {
    SceneSettings scene = alone(wall, {.color = grey(0.4), .specular = grey(0)});
    scene.lights = {headlight, headlight};
    EXPECT_NEAR(centre_of(scene), 0.8, 1e-5);
    scene.materials[0].clamp_light = true;
    scene.shading = Shading::display;
    EXPECT_NEAR(centre_of(scene), srgb_decode(0.4F), 1e-5);
}

TEST(Surfaces, ShowTheirBacksAsAsked) {
    SceneSettings scene = alone({.radius = 10.0}, matte);
    scene.lights = {{.position = {0, 0, 0}, .falloff = Falloff::none}};
    EXPECT_NEAR(centre_of(scene), 1, 1e-5);
    scene.materials[0].back_face = BackFace::dark_inside;
    EXPECT_EQ(centre_of(scene), 0);
    scene.materials[0].back_face = BackFace::unflipped;
    scene.lights[0].position = {0, 0, -20};
    EXPECT_NEAR(centre_of(scene), 1, 1e-5);
}

TEST(Mirrors, BounceAsOftenAsTheDepthAllows) {
    SceneSettings scene =
        alone({.shape = Shape::box, .side = 20.0}, {.mirror = grey(0.5), .emission = grey(1)});
    scene.max_depth = 3;
    EXPECT_NEAR(centre_of(scene), 1.875, 1e-5);
}

TEST(Glass, ReflectsByEitherLaw) {
    SceneSettings scene = alone(wall, glass);
    scene.sky.color = grey(1);
    scene.materials[0].tint = grey(0);
    scene.camera.position = {1.5, 0, 1};  // Brewster's angle.
    EXPECT_NEAR(centre_of(scene), square(1.25 / 3.25) / 2, 1e-5);
    scene.materials[0].fresnel = Fresnel::schlick;
    EXPECT_NEAR(centre_of(scene), 0.04 + 0.96 * std::pow(1 - 1 / std::sqrt(3.25), 5), 1e-5);
    scene.camera.position = {1, 0, -1};  // Inside, past the critical angle.
    EXPECT_NEAR(centre_of(scene), 1, 1e-5);
}

TEST(Glass, BendsBySnellsLaw) {
    SceneSettings scene = alone(wall, glass);
    scene.sky.image = "chart";
    scene.materials[0].fresnel = Fresnel::schlick;
    scene.materials[0].tint = {1, 0, 0};
    scene.camera.position = {-3, 0, 4};
    const double reflectance = 0.04 + 0.96 * std::pow(1 - 0.8, 5);
    EXPECT_NEAR(centre_of(scene, 2), reflectance, 1e-5);
    const auto place = [](double turn) { return 0.5 + turn / (2 * pi); };
    EXPECT_NEAR(
        centre_of(scene),
        reflectance * place(pi - std::asin(0.6)) + (1 - reflectance) * place(std::asin(0.4)), 2e-4);
}

TEST(Glass, VanishesUnderAnEvenSky) {
    SceneSettings scene = alone({.radius = 2.0}, glass);
    scene.sky.color = grey(1);
    scene.max_depth = 64;
    scene.throughput_cutoff = 1e-5;
    EXPECT_LT((values_of(picture_of(scene, {.width = 48, .height = 48, .samples = 1})[0]) - 1)
                  .abs()
                  .maxCoeff(),
              1e-3);
    // An empty scene would pass too, so a black tint shows that the ball is there.
    scene.materials[0].tint = grey(0);
    EXPECT_NEAR(centre_of(scene), 0.04, 1e-5);
}

TEST(Patterns, ACheckerFadesToGreyAtTheHorizon) {
    SceneSettings scene = alone({.shape = Shape::plane, .position = {0, -1, 0}}, lamp);
    scene.materials[0].pattern = SurfacePattern::world_checker;
    scene.materials[0].color2 = grey(0);
    scene.materials[0].checker_size = 0.25;
    const Eigen::ArrayXXf values = values_of(picture_of(scene, {.width = 128, .height = 128})[0]);
    EXPECT_LT((values.middleCols(65, 3) - 0.5).abs().maxCoeff(), 0.03);
    // This near row runs through the middle of its squares, which stay black and white.
    EXPECT_GT(values.col(124).maxCoeff() - values.col(124).minCoeff(), 0.99);
}

TEST(Patterns, ATextureStandsUprightOnEveryShape) {
    for (const ObjectSettings& object : std::vector<ObjectSettings>{
             {},
             {.shape = Shape::cylinder},
             {.shape = Shape::cone},
             {.shape = Shape::box},
             {.shape = Shape::square, .axis = {0, 0, 1}},
             {.shape = Shape::plane, .position = {-0.5, 0.5, 0}, .axis = {0, 0, 1}},
             {.shape = Shape::mesh, .position = {-0.5, 0.5, 0}, .file = "panel"}}) {
        SCOPED_TRACE(static_cast<int>(object.shape));
        SceneSettings scene = alone(object, lamp);
        scene.materials[0].texture = "chart";
        const Image image = picture_of(scene, {.width = 33, .height = 33, .samples = 1});
        EXPECT_NEAR(image[0].at(16, 16), 0.5, 1e-3);
        EXPECT_NEAR(image[1].at(16, 16), 0.5, 1e-3);
        EXPECT_GT(image[0].at(17, 16), 0.51);
        EXPECT_GT(image[1].at(16, 17), 0.51);
    }
}

TEST(Patterns, ABumpMapTiltsTheNormal) {
    // The chart's green is a ramp that rises downwards, so this surface faces upwards by 1 in 1.
    SceneSettings scene = alone({.shape = Shape::box}, matte);
    scene.materials[0].bump_map = "chart";
    scene.materials[0].bump_strength = 100.0;
    scene.lights = {{.type = LightType::directional, .direction = {0, -0.6, -0.8}}};
    EXPECT_NEAR(centre_of(scene), 1.4 / std::sqrt(2), 1e-4);
}

TEST(Patterns, TogglesChangeSpheresAlone) {
    for (const SphereToggles& toggles :
         std::vector<SphereToggles>{{.checker = true}, {.texture = true}, {.bump = true}}) {
        for (const Shape shape : {Shape::sphere, Shape::box}) {
            SceneSettings scene = alone({.shape = shape}, matte);
            scene.lights = {headlight};
            const Eigen::ArrayXXf before = values_of(picture_of(scene, {1, 32, 32})[0]);
            scene.spheres = toggles;
            const float change =
                (values_of(picture_of(scene, {1, 32, 32})[0]) - before).abs().maxCoeff();
            if (shape == Shape::sphere) {
                EXPECT_GT(change, 0.05);
            } else {
                EXPECT_EQ(change, 0);
            }
        }
    }
}

TEST(Camera, ClipsWhatIsNearAndStretchesToItsAspect) {
    SceneSettings scene = alone({.shape = Shape::square, .axis = {0, 0, 1}}, lamp);
    scene.camera.aspect = 2;
    EXPECT_NEAR(values_of(picture_of(scene, {1, 50, 50})[0]).mean(), 0.4 * 0.8, 1e-4);
    scene.camera.near_clip = 5.1;
    EXPECT_EQ(centre_of(scene), 0);
}

TEST(Camera, SpreadsWhatIsOutOfFocusOverItsAperture) {
    SceneSettings scene = alone({.shape = Shape::square, .axis = {0, 0, 1}, .side = 1.0}, lamp);
    scene.camera.aperture = 4.0;
    const SceneRequest request{.width = 15, .height = 15, .samples = 2048};
    EXPECT_NEAR(picture_of(scene, request)[0].at(7, 7), 1, 1e-4);
    scene.camera.focus = 1e9;
    EXPECT_NEAR(picture_of(scene, request)[0].at(7, 7), 1 / (4 * pi), 0.005);
}

TEST(Camera, AnEquirectGivesBackTheSky) {
    const SceneSettings scene{.camera = {.position = {0, 0, 5}}, .sky = {.image = "chart"}};
    const Image image =
        picture_of(scene, {1, 64, 64, 1, false, SceneView{SceneProjection::equirect}});
    for (int c = 0; c < 3; ++c) {
        EXPECT_LT((values_of(image[c]) - values_of(chart({}).image[c])).abs().maxCoeff(), 1e-3);
    }
}

TEST(Tracer, FollowsKeyframes) {
    SceneSettings scene = alone({}, lamp);
    EXPECT_FALSE(SceneTracer(scene, {}).animated());
    scene.objects[0].position[0] = Curve({{1, 0}, {10, 3}});
    const SceneTracer tracer(scene, {});
    EXPECT_TRUE(tracer.animated());
    EXPECT_EQ(tracer.render({1, 1, 1, 1})[0].at(0, 0), 1);
    EXPECT_EQ(tracer.render({10, 1, 1, 1})[0].at(0, 0), 0);
}

TEST(Tracer, GivesOnePictureOnAnyThreadsAndNearlyOneOnAnyProcessor) {
    SceneSettings scene = alone({}, {.transparency = 0.8});
    scene.lights = {{.intensity = 20.0}};
    scene.objects.push_back({.shape = Shape::cone, .position = {1, 0, -2}});
    scene.objects.push_back({.shape = Shape::plane, .position = {0, -1, 0}});
    const auto render = [&] { return values_of(picture_of(scene, {1, 70, 50})[0]); };
    const Eigen::ArrayXXf expected = render();
    ASSERT_GT(expected.maxCoeff() - expected.minCoeff(), 0.1);
    EXPECT_TRUE((tbb::task_arena(1).execute(render) == expected).all());
    for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_LT((render() - expected).abs().mean(), 1e-4) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Check, NamesTheKeyAtFault) {
    const auto fault = [](const SceneSettings& scene) -> std::string {
        try {
            check(scene, [](std::string_view key) { return Location{std::string(key)}; });
        } catch (const Error& error) {
            return error.what();
        }
        return "";
    };
    EXPECT_EQ(fault(alone({}, matte)), "");
    EXPECT_EQ(fault({.objects = {{}, {.material = "gold"}}}),
              "objects.1.material: unknown material \"gold\"");
    EXPECT_TRUE(fault({.objects = {{.radius = 0.0}}}).starts_with("objects.0.radius"));
    EXPECT_TRUE(fault({.objects = {{.shape = Shape::triangle, .c = {2, 0, 0}}}})
                    .starts_with("objects.0.shape"));
    EXPECT_TRUE(fault({.objects = {{.shape = Shape::mesh}}}).starts_with("objects.0.shape"));
    EXPECT_TRUE(
        fault({.materials = {{.name = "a"}, {.name = "a"}}}).starts_with("materials.1.name"));
    EXPECT_TRUE(fault({.camera = {.position = {0, 0, 0}}}).starts_with("camera.look_at"));
}

}  // namespace
}  // namespace rainshot
