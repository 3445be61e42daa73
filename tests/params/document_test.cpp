#include "base/params/document.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>

#include "base/core/random.h"
#include "params/sample.h"
#include "support/scratch_folder.h"

namespace rainshot::sample {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

Document document_of(std::string_view yaml) {
    return Document::parse(yaml, "a.yaml", "shots");
}

Settings read(const Document& document) {
    Settings settings;
    document.read(body_of(settings));
    return settings;
}

Settings read(std::string_view yaml, std::initializer_list<std::string_view> assignments = {}) {
    Document document = document_of(yaml);
    for (const std::string_view assignment : assignments) document.set(assignment);
    return read(document);
}

std::string fault(std::string_view yaml, std::initializer_list<std::string_view> assignments = {}) {
    return error_from([&] { read(yaml, assignments); });
}

/// Pairs of a document and a part of its error.
void expect_faults(std::initializer_list<std::pair<std::string_view, const char*>> cases) {
    for (const auto& [yaml, part] : cases) {
        EXPECT_THAT(fault(yaml), AllOf(StartsWith("a.yaml:"), HasSubstr(part))) << yaml;
    }
}

constexpr std::string_view every_kind = R"(loop: Yes
seed: 0100
resolution: 640x360
frames: 4-5,9
fps: 29.97
color: [1, 0, "0.25"]
wind: [3, {1: 0, 9: {value: 4, ease: in}}]
size_mm: [300, 200]
image: 'city.jpg'
outputs: "####.exr"
shown: ID
passes: [id, mask, id]
camera: {tilt_deg: 90, focus_mm: .inf, shutter: 0.5}
heroes:
  - &first {x_mm: 5, path_mm: [[0, 0], [1, -2]]}
  - {<<: *first, x_mm: 7, land: 12}
)";

TEST(Document, ReadsEveryKindOfParameterIntoSiUnits) {
    const Settings settings = read(every_kind);
    EXPECT_TRUE(settings.loop);
    EXPECT_EQ(settings.seed, 100);
    EXPECT_THAT(settings.resolution, ElementsAre(640, 360));
    EXPECT_THAT(settings.frames, ElementsAre(4, 5, 9));
    EXPECT_EQ(settings.fps, (FrameRate{30000, 1001}));
    EXPECT_THAT(settings.color, ElementsAre(1, 0, 0.25));
    EXPECT_THAT(settings.wind, ElementsAre(Curve(3), Curve({{1, 0}, {9, 4, Ease::in}})));
    EXPECT_EQ(settings.size, (std::array{300.0_mm, 200.0_mm}));
    EXPECT_EQ(settings.image, "shots/city.jpg");
    EXPECT_THAT(settings.outputs, ElementsAre("shots/####.exr"));
    EXPECT_EQ(settings.shown, Pass::id);
    EXPECT_THAT(settings.passes, ElementsAre(Pass::id, Pass::mask));
    EXPECT_EQ(settings.camera.tilt, 90.0_deg);
    EXPECT_TRUE(std::isinf(settings.camera.focus.value().at(1)));
    EXPECT_EQ(settings.camera.shutter, 0.5);
    ASSERT_EQ(settings.heroes.size(), 2);
    EXPECT_EQ(settings.heroes[0].land, std::nullopt);
    EXPECT_EQ(settings.heroes[1].x, 7.0_mm);
    EXPECT_EQ(settings.heroes[1].path.at(1), (std::array{1.0_mm, -2.0_mm}));
}

TEST(Document, EmptyFilesAndSectionsKeepTheDefaults) {
    for (const char* yaml : {"", "# Nothing.\n", "---\n", "camera: ## lens\nheroes:\n"}) {
        const Settings settings = read(yaml);
        EXPECT_EQ(settings.camera.f_stop, 8) << yaml;
        EXPECT_FALSE(settings.camera.focus) << yaml;
        EXPECT_TRUE(settings.image.empty()) << yaml;
    }
}

TEST(Document, PathsAreRelativeToTheFileButNotInASet) {
    const ScratchFolder folder;
    Document document = Document::load(folder.write("a.yaml", "image: a.jpg\noutputs: [/b, c]"));
    document.set("outputs.2=d");
    EXPECT_EQ(read(document).image, folder / "a.jpg");
    EXPECT_THAT(read(document).outputs, ElementsAre("/b", folder / "c", "d"));
}

TEST(Document, AnUnknownKeyGetsTheNearestSuggestion) {
    EXPECT_EQ(fault("camera:\n  f_stpo: 4"),
              R"(a.yaml:2:3: unknown key "f_stpo"; did you mean "f_stop"?)");
    expect_faults({{"f_stop: 4", R"(did you mean "camera.f_stop"?)"},
                   {"camera: {seed: 4}", R"(did you mean "seed" at the top level?)"},
                   {"camera: {distance: 4}", R"(did you mean "distance_mm"?)"},
                   {"heroes: [{}, {lnad: 4}]", R"(did you mean "land"?)"},
                   {"SEED: 4", R"(did you mean "seed"?)"},
                   {"camera.f_stop: 4", R"(indent the key under "camera")"},
                   {"heroes: [{umbrella: 4}]", "the keys here are x_mm, land, path_mm"}});
}

TEST(Document, AWrongValueIsLocatedAndToldWhatWouldDo) {
    EXPECT_EQ(fault("seed: 1\ncamera: {f_stop: 100}"),
              R"(a.yaml:2:10: "camera.f_stop" must be a number from 0.5 to 64, not "100")");
    expect_faults({{"seed: 1.5", "whole number"},
                   {"seed: 1e12", "from 0 to 1000000000"},
                   {"loop: n", "true or false"},
                   {"camera: {f_stop: .nan}", "must be a number"},
                   {"camera: {distance_mm: inf}", "must be a number"},
                   {"camera: 5", "must be a map"},
                   {"color: [1, 1]", "not a list of 2"},
                   {"resolution: 0x10", "from 1 to 16384"},
                   {"shown: depth", "mask or id"},
                   {"frames: 9-1", "backwards"},
                   {"fps: fast", "not a frame rate"},
                   {"heroes: {x_mm: 1}", "a dash before each item"},
                   {"heroes: [{}, {x_mm: far}]", R"("heroes.1.x_mm")"},
                   {"- 1", "the file must be a map"}});
}

TEST(Document, RefusesWhatYamlWouldSilentlyLoseOrChange) {
    expect_faults({{"seed: 1\nseed: 2", R"(2:1: repeated key "seed"; it is already on line 1)"},
                   {"image: ####.exr\nseed: 1", R"(1:1: "image" has no value)"},
                   {"camera: ####.exr", "starts a comment"},
                   {"seed: 1\n---\nseed: 2", "second YAML document"},
                   {"  seed: 1\nloop: true", "indented less"},
                   {",", "stray comma"},
                   {"[a], b", "stray comma"},
                   {"image: \"a.jpg\nseed: 2\n", "never closed"},
                   {"image: 'it''s\nseed: 2\n", "never closed"},
                   {R"(image: "C:\new\tex.png")", "single quotes"},
                   {R"(image: "C:\Users\me.png")", "single quotes"},
                   {"image: !a.jpg", "in quotes"},
                   {"image: %04d.png", "in quotes"},
                   {"image: {frame}.png", "in quotes"},
                   {"seed:1", "space after its colon"},
                   {"camera: {f_stop:4}", "space after its colon"},
                   {"camera:\n\tf_stop: 4", "not tabs"},
                   {"fps: 2\nseed:\u00a01\nloop: true", "no-break spaces"},
                   {"camera: {<<: 4}", "needs a map"}});
}

TEST(Document, DepthAndAliasesHaveBudgets) {
    std::string bomb = "a0: &a0 [x, x, x, x]\n";
    std::string chain = bomb;
    for (int i = 1; i < 40; ++i) {
        bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
        chain += fmt::format("a{0}: &a{0} [*a{1}]\n", i, i - 1);
    }
    expect_faults({{bomb, "too many values"},
                   {chain, "nested more than"},
                   {std::string(600, '[').append(600, ']'), "nested more than"},
                   {"a: &a [*a]", "cannot contain itself"}});
}

TEST(Document, DamagedTextIsReadOrRefusedWithItsSource) {
    constexpr std::string_view marks = "{}[]:,-#&*!|>'\"%?\\\n\t 0";
    for (int seed = 0; seed < 2000; ++seed) {
        Random random(seed);
        std::string yaml(every_kind);
        for (int edit = 0; edit <= seed % 3; ++edit) {
            const char mark = marks[random.bits() % marks.size()];
            yaml[random.bits() % yaml.size()] = mark;
        }
        EXPECT_THAT(fault(yaml), testing::AnyOf("no error", StartsWith("a.yaml:"))) << yaml;
    }
}

TEST(Keyframes, AreSortedByFrameAndScaledByTheUnit) {
    EXPECT_EQ(read("camera: {distance_mm: {48: 20, 1: {value: 10, ease: Hold}}}").camera.distance,
              Curve({{1, 10.0_mm, Ease::hold}, {48, 20.0_mm}}));
}

TEST(Keyframes, MayHoldAWholeList) {
    EXPECT_THAT(
        read("wind: {1: {value: [1, 2], ease: linear}, 5: [3, 4]}").wind,
        ElementsAre(Curve({{1, 1, Ease::linear}, {5, 3}}), Curve({{1, 2, Ease::linear}, {5, 4}})));
}

TEST(Keyframes, FaultsAreNamed) {
    expect_faults({{"camera: {f_stop: {1: 2, 9: 4}}", R"("camera.f_stop" takes no keyframes)"},
                   {"color: {1: [0, 0, 0]}", "takes no keyframes"},
                   {"camera: {distance_mm: {}}", "at least one keyframe"},
                   {"camera: {distance_mm: {1: 2, 1.0: 3}}", "two keyframes at frame 1"},
                   {"camera: {distance_mm: {1: 2, end: 3}}", R"("end" is not a frame)"},
                   {"camera: {distance_mm: {1:2, 9:3}}", "is not a frame"},
                   {"camera: {distance_mm: {1: 900}}", "from 0 to 500"},
                   {"camera: {distance_mm: {1: {ease: in}}}", R"(needs a "value")"},
                   {"camera: {distance_mm: {1: {value: 1, eas: in}}}", R"(unknown key "eas")"},
                   {"camera: {distance_mm: {1: {value: 1, ease: up}}}", "in, out or hold"}});
}

TEST(Set, ChangesOneKeyAndLeavesItsNeighbours) {
    const Settings settings =
        read(every_kind, {"camera.f_stop=2", "camera={tilt_deg: 0}", "heroes.0.x_mm=-1",
                          "heroes.2.land=3", "frames=1,7-8", "image=a=b.jpg"});
    EXPECT_EQ(settings.camera.f_stop, 2);
    EXPECT_EQ(settings.camera.tilt, 0);
    EXPECT_EQ(settings.camera.shutter, 0.5);
    EXPECT_EQ(settings.heroes.at(0).x, -1.0_mm);
    EXPECT_EQ(settings.heroes.at(2).land, 3);
    EXPECT_THAT(settings.frames, ElementsAre(1, 7, 8));
    EXPECT_EQ(settings.image, "a=b.jpg");
    EXPECT_EQ(read("", {"heroes.0.land=4"}).heroes.at(0).land, 4);
}

TEST(Set, ReplacesKeyframesWhole) {
    constexpr std::string_view yaml = "wind: {1: [0, 0], 9: [5, 5]}";
    EXPECT_EQ(read(yaml, {"wind={4: [2, 2]}"}).wind[0].keys(), (std::vector<Key>{{4, 2}}));
    EXPECT_THAT(fault(yaml, {"wind.4=[2, 2]"}), HasSubstr("set whole"));
}

TEST(Set, FaultsAreLocatedAtTheOption) {
    EXPECT_EQ(fault("", {"camera.f_stpo=2"}),
              R"(--set camera.f_stpo: unknown key "f_stpo"; did you mean "f_stop"?)");
    EXPECT_THAT(fault("seed: 1", {"seed=x"}), StartsWith(R"(--set seed: "seed" must be)"));
    EXPECT_THAT(fault("", {"color=[1,"}), StartsWith("--set color: invalid YAML"));
    EXPECT_THAT(fault("", {"heroes.3.land=1"}), HasSubstr(R"(no item "3")"));
    EXPECT_THAT(fault("", {"seed"}), HasSubstr("key.path=VALUE"));
    EXPECT_THAT(fault("", {"camera..f_stop=2"}), HasSubstr("key.path=VALUE"));
    EXPECT_THAT(fault("", {"image=####.exr"}), HasSubstr("needs quotes"));
    EXPECT_THAT(fault("", {"image=%04d.png"}), HasSubstr("quotes"));
}

TEST(Underlay, MergesSectionsButNotListsOrKeyframes) {
    Document document = document_of("camera: {f_stop: 2, distance_mm: {5: 1}}\npasses: [id]");
    document.underlay(Document::parse(
        "camera: {f_stop: 4, shutter: 1, distance_mm: {1: 2, 9: 3}}\npasses: [mask]\nimage: a.jpg",
        "preset", "presets"));
    const Settings settings = read(document);
    EXPECT_EQ(settings.camera.f_stop, 2);
    EXPECT_EQ(settings.camera.shutter, 1);
    EXPECT_EQ(settings.camera.distance.keys().size(), 1);
    EXPECT_THAT(settings.passes, ElementsAre(Pass::id));
    EXPECT_EQ(settings.image, "presets/a.jpg");
}

TEST(Underlay, FillsASectionLeftBlank) {
    Document document = document_of("camera:\n");
    document.underlay(document_of("camera: {f_stop: 4}"));
    EXPECT_EQ(read(document).camera.f_stop, 4);
}

TEST(Document, TellsWhereAKeyWasWritten) {
    Document document = document_of(every_kind);
    document.set("seed=2");
    const auto place = [&](const char* key) {
        return std::string(Error(document.where(key), "here").what());
    };
    EXPECT_EQ(place("heroes.1.land"), "a.yaml:16:27: here");
    EXPECT_EQ(place("seed"), "--set seed: here");
    EXPECT_EQ(place("camera.f_stop"), "a.yaml: here");
    EXPECT_TRUE(document.has("camera.focus_mm"));
    EXPECT_FALSE(document.has("heroes.2.land"));
}

}  // namespace
}  // namespace rainshot::sample
