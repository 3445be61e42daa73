#include "io/scenes/import.h"

#include <gmock/gmock.h>

#include <cstring>

#include "io/scenes/course.h"
#include "io/scenes/stl.h"
#include "light/scene/curve_sampler.h"
#include "support/scratch_folder.h"

namespace rainshot {
namespace {

using Eigen::Vector3d;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

Vector3d vector_of(const Curve3& curves) {
    return scene::CurveSampler(1)(curves);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (size_t i = text.find(from); i != std::string::npos; i = text.find(from, i + to.size()))
        text.replace(i, from.size(), to);
    return text;
}

std::string as_windows_saves(const std::string& text) {
    return "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n");
}

auto is_fault(const std::string& place, const std::string& token) {
    return AllOf(StartsWith(place), HasSubstr(token));
}

ImportedScene rt(const std::string& lines, RtAnchor anchor = RtAnchor::center) {
    return parse_rt("A 0.2 255,0,255\nC 0,0,9 0,0,-2 70.5\n" + lines, "a.rt", anchor);
}

TEST(Rt, ReadsEveryShapeWithOrWithoutAnExponent) {
    const ImportedScene scene =
        rt("sp 1,2,3 4 255,0,0\npl 0,0,0 0,3,0 7 255,0,0\n"
           "cy 0,0,0 1,0,0 2 5 255,0,0\nco 0,0,0 1,0,0 2 5 255,0,0\n"
           "tr 0,0,0 1,0,0 0,2,0 255,0,0\nsq 0,0,0 0,0,1 6 255.0,0.9,0");
    const auto& objects = scene.settings.objects;
    ASSERT_EQ(objects.size(), 6);
    EXPECT_EQ(vector_of(objects[0].position), Vector3d(1, 2, 3));
    EXPECT_EQ(objects[0].radius, Curve(2));
    EXPECT_EQ(vector_of(objects[1].axis), Vector3d(0, 1, 0));
    EXPECT_EQ(objects[2].height, Curve(5));
    EXPECT_EQ(objects[3].shape, Shape::cone);
    EXPECT_EQ(objects[4].c[1], 2);
    EXPECT_EQ(objects[5].side, Curve(6));
    ASSERT_EQ(scene.settings.materials.size(), 2);
    EXPECT_EQ(scene.settings.materials[0].shininess, Curve(100));
    EXPECT_EQ(scene.settings.materials[1].shininess, Curve(7));
    EXPECT_EQ(scene.resolution, (std::array{1000, 700}));
}

TEST(Rt, TheAnchorSaysWhereACylinderSits) {
    const std::string line = "cy 1,1,1 0,2,0 1 6 9,9,9";
    EXPECT_EQ(rt(line).settings.objects.at(0).position[1], Curve(1));
    EXPECT_EQ(rt(line, RtAnchor::base).settings.objects.at(0).position[1], Curve(4));
}

TEST(Rt, ReadsTheDialectsHoweverTheFileWasSaved) {
    const std::string text =
        "  # note\nR 320\t200\nA .5 255, 255 ,255 // note\n"
        "c 0,0,+1. 0,0,-1 61\nc 5,5,5 1,0,0 90\nl 9,9,9 1.5\n";
    for (const std::string& bytes : {text, as_windows_saves(text), replaced(text, "\n", "\r")}) {
        const ImportedScene scene = parse_rt(bytes, "a.rt", RtAnchor::center);
        EXPECT_EQ(scene.resolution, (std::array{320, 200}));
        EXPECT_EQ(vector_of(scene.settings.ambient), Vector3d(0.5, 0.5, 0.5));
        EXPECT_EQ(vector_of(scene.settings.camera.position), Vector3d(0, 0, 1));
        EXPECT_EQ(scene.settings.camera.field_of_view, Curve(61.0_deg));
        EXPECT_EQ(vector_of(scene.settings.lights.at(0).color), Vector3d(1, 1, 1));
        EXPECT_EQ(scene.settings.lights.at(0).intensity, Curve(1.5));
    }
}

TEST(Rt, LeavesOutShapesOfNoSizeAndABallRoundTheCamera) {
    const ImportedScene scene = rt("sp 0,0,0 0 1,1,1\ntr 0,0,0 1,1,1 2,2,2 1,1,1\nL 0,0,9 1");
    EXPECT_TRUE(scene.settings.objects.empty());
    EXPECT_EQ(scene.settings.lights.at(0).ball_radius, Curve(0));
}

TEST(Rt, AFaultNamesItsLineAndToken) {
    for (const auto& [line, token] : std::vector<std::pair<std::string, std::string>>{
             {"sp 0,0,0 1 9,9,9 spc:0.2,20", ":18: unexpected \"spc:0.2,20\""},
             {"sp 0,0,0 1 9,9,9 0.5 20", "\"0.5\""},
             {"sp 0,0,0 1 20 0.5 9,9,9", "\"0.5\""},
             {"sp 0,0,0 1 9,9,9;1,1,1", "\"9,9,9;1,1,1\""},
             {"sp 0,0,0 -1 9,9,9", "\"-1\""},
             {"sp 0,0,nan 1 9,9,9", "\"0,0,nan\""},
             {"sp 0,0,0 1 9,9,256", "\"9,9,256\""},
             {"sp 0,0,0 1", "without the colour"},
             {"pl 0,0,0 0,0,0 9,9,9", "no length"},
             {"-- rfl 0.5", "\"--\""},
             {"qd 0,0,0", "\"qd\""},
             {"C 0,0,0 0,0,1 180", "\"180\""},
             {"R 99999 9", "\"99999\""},
             {"A 0.1 9,9,9", "already"}}) {
        EXPECT_THAT(error_from([&] { rt(line); }), is_fault("a.rt:3:", token));
    }
    EXPECT_THAT(error_from([] { parse_rt("A 1 1,1,1", "a.rt", {}); }), HasSubstr("no camera"));
}

const std::string course = R"({"note": null,
"camera": {"type": "perspective", "eye": [0,0,5], "look": [0,0,-2], "up": [0,1,0],
           "focal_length": 2, "width": 4, "height": 1},
"materials": [{"name": "m", "ka": [0,0,0], "kd": [0,0,0], "ks": [0,0,0], "km": [0,0,0], "phong_exponent": 1},
  {"name": "m", "ka": [0,0,1], "kd": [1,0,0], "ks": [0,1,0], "km": [0,0,0], "phong_exponent": 9
  }],
"lights": [{"type": "directional", "direction": [0,-3,0], "color": [1,1,1]}],
"objects": [{"type": "sphere", "material": "m", "center": [0,0,0], "radius": 0.5},
  {"type": "soup", "material": "m", "stl": "part.stl"}]})";

TEST(Course, ReadsTheSceneHoweverTheFileWasSaved) {
    for (const std::string& bytes : {course, as_windows_saves(course)}) {
        const auto [scene, resolution, meshes] = parse_course_json(bytes, "in/a.json");
        EXPECT_EQ(resolution, (std::array{1920, 480}));
        EXPECT_DOUBLE_EQ(scene.camera.field_of_view.at(1), 90.0_deg);
        EXPECT_EQ(scene.camera.near_clip, 2);
        ASSERT_EQ(scene.materials.size(), 1);
        EXPECT_EQ(scene.materials[0].shininess, Curve(9));
        EXPECT_EQ(scene.materials[0].transparency, Curve(0));
        EXPECT_EQ(vector_of(scene.lights.at(0).direction), Vector3d(0, -1, 0));
        EXPECT_EQ(scene.objects.at(0).radius, Curve(0.5));
        EXPECT_EQ(scene.objects.at(1).file, "in/part.stl");
    }
}

TEST(Course, ReadsTheChessKeys) {
    const std::string chess = replaced(course, ": 9", R"(: 9, "index_of_refraction": 1.4,
        "transparency": 0.75, "use_checkerboard": true, "checkerboard_scale": 2,
        "checkerboard_color1": [0.5,0,0], "checkerboard_color2": [0,0,0.25])");
    const MaterialSettings material = parse_course_json(chess, "a.json").settings.materials.at(0);
    EXPECT_EQ(material.ior, Curve(1.4));
    EXPECT_EQ(material.transparency, Curve(0.75));
    EXPECT_EQ(material.pattern, SurfacePattern::world_checker);
    EXPECT_EQ(material.checker_size, 2);
    EXPECT_EQ(material.color[0], Curve(0.5));
    EXPECT_EQ(material.color2[2], Curve(0.25));
}

TEST(Course, AFaultNamesItsLineAndToken) {
    for (const auto& [from, to, place, token] : std::vector<std::array<std::string, 4>>{
             {"\"sphere\"", "\"torus\"", "a.json:8:22:", "\"torus\""},
             {"\"directional\"", "\"area\"", "a.json:7:", "\"area\""},
             {R"("m", "stl")", R"("tin", "stl")", "a.json:9:", "unknown material \"tin\""},
             {": 9", ": -9", "a.json:5:", "\"-9\""},
             {"\"radius\"", "\"size\"", "a.json:8:", "\"objects.0.radius\" is missing"},
             {"[0,0,-2]", "[0,0,0]", "a.json:2:", "no length"},
             {"0.5}", "0.5,}", "a.json:8:", "bad JSON"},
             {"0.5}", "1e999}", "a.json:8:", "1e999"},
             {"null", std::string(99, '['), "a.json:1:", "nested"}}) {
        EXPECT_THAT(error_from([&] { parse_course_json(replaced(course, from, to), "a.json"); }),
                    is_fault(place, token));
    }
}

TEST(Course, AFaultGetsNoAdviceThatIsMeantForYaml) {
    for (const auto& [value, ending] : {std::pair{"null}", "not null"},
                                        {R"("1:2"})", R"(not "1:2")"},
                                        {R"({"1": 2}})", "not a map"}}) {
        const std::string json = replaced(course, "0.5}", value);
        EXPECT_THAT(error_from([&] { parse_course_json(json, "a.json"); }),
                    testing::EndsWith(ending));
    }
}

TEST(Import, AMissingMeshIsLocatedInTheSceneThatNamesIt) {
    const ScratchFolder folder;
    const auto file = folder.write("a.JSON", course);
    EXPECT_THAT(error_from([&] { import_scene(file, {}); }),
                is_fault(file.string() + ":9:", "part.stl"));
}

const std::vector<std::array<float, 3>> corners{{0, 0, 0}, {1, 0, 0}, {0, 2.5, -30}};
const std::string ascii_stl =
    "solid my part\n facet normal nan nan nan\n  outer loop\n   vertex 0 0 0\n   vertex 1 0 0\n"
    "   vertex 0 2.5 -3E+1\n  endloop\n endfacet\nendsolid my part\n";

std::string binary_stl(uint32_t promised) {
    std::string bytes = "solid, though binary";
    bytes.resize(134);
    std::memcpy(&bytes[80], &promised, 4);
    std::memcpy(&bytes[96], corners.data(), 36);
    return bytes;
}

TEST(Stl, EveryFormGivesTheSameTriangle) {
    for (const std::string& bytes :
         {binary_stl(1), binary_stl(1) + "\n", ascii_stl, as_windows_saves(ascii_stl),
          replaced(ascii_stl, "vertex", "VERTEX"), replaced(ascii_stl, "\n", " ")}) {
        EXPECT_EQ(parse_stl(bytes, "a.stl").corners, corners);
    }
    EXPECT_EQ(parse_stl(ascii_stl + ascii_stl, "a.stl").corners.size(), 6);
}

TEST(Stl, DamageIsRefused) {
    const auto fault = [](const std::string& bytes) {
        return error_from([&] { parse_stl(bytes, "a.stl"); });
    };
    EXPECT_THAT(fault(binary_stl(4'000'000'000)), is_fault("a.stl: ", "promises 4000000000"));
    EXPECT_THAT(fault(binary_stl(0)), HasSubstr("no triangles"));
    EXPECT_THAT(fault(binary_stl(1).replace(96, 4, 4, '\xFF')), HasSubstr("triangle 1"));
    EXPECT_THAT(fault(""), HasSubstr("too short"));
    EXPECT_THAT(fault(replaced(ascii_stl, "2.5", "2,5")), is_fault("a.stl:6:", "\"2,5\""));
    EXPECT_THAT(fault(ascii_stl.substr(0, 66)), HasSubstr("the end of the file"));
}

}  // namespace
}  // namespace rainshot
