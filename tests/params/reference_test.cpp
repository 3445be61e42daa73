#include "base/params/reference.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/params/document.h"
#include "base/params/writer.h"
#include "params/sample.h"

namespace rainshot::sample {
namespace {

using nlohmann::json;
using testing::HasSubstr;

json schema_of(Settings settings) {
    return json::parse(json_schema(body_of(settings), "Sample"));
}

json defaults_in(const json& section) {
    json values = json::object();
    for (const auto& [name, property] : section.at("properties").items()) {
        if (property.contains("default")) values[name] = property.at("default");
        if (property.contains("properties")) values[name] = defaults_in(property);
    }
    return values;
}

TEST(ReferenceTables, GiveEachKeyItsDefaultInItsOwnUnit) {
    Settings settings;
    const std::string page = reference_tables(body_of(settings));
    for (const char* text : {"| `resolution` | `[1920, 1080]` | 2 whole numbers, 1 to 16384 |  |",
                             "| `frames` | `1-3` |", "| `shown` | `mask` | mask or id |",
                             "\n## `camera`\n\nThe lens.\n\n| Key |",
                             "| `f_stop` | `8` | 0.5 to 64 |  | Low \\| high. |\n",
                             "| `tilt_deg` | `30` |", "| `distance_mm` | `0.7` | 0 to 500 | yes |",
                             "| `focus_mm` | omitted | 1 to 9000, or inf | yes |",
                             "## `heroes`\n\nDirected drops. A list", "| `x_mm` | `0` |"}) {
        EXPECT_THAT(page, HasSubstr(text));
    }
}

TEST(JsonSchema, ClosesEverySectionAndStatesRanges) {
    const json schema = schema_of({});
    const json& camera = schema.at("properties").at("camera");
    EXPECT_EQ(schema.at("title"), "Sample");
    EXPECT_EQ(schema.at("additionalProperties"), false);
    EXPECT_EQ(camera.at("additionalProperties"), false);
    EXPECT_EQ(schema.at("properties").at("heroes").at("items").at("additionalProperties"), false);
    const json& tilt = camera.at("properties").at("tilt_deg");
    EXPECT_EQ(tilt.at("description"), "Tilt.");
    EXPECT_EQ(tilt.at("anyOf").at(0).at("minimum"), -90);
    EXPECT_EQ(tilt.at("anyOf").at(0).at("maximum"), 90);
    EXPECT_FALSE(camera.at("properties").at("focus_mm").contains("default"));
}

TEST(JsonSchema, ItsDefaultsReadBackAsTheSameSettings) {
    Settings unusual;
    unusual.fps = {24000, 1001};
    unusual.wind[1] = Curve({{1, 0, Ease::linear}, {48, 20}});
    unusual.camera.focus = std::numeric_limits<double>::infinity();
    unusual.passes = {Pass::id};
    unusual.image = R"(a "b".jpg)";

    Settings read_back;
    Document::parse(defaults_in(schema_of(unusual)).dump(2), "defaults", "")
        .read(body_of(read_back));
    EXPECT_EQ(read_back.wind, unusual.wind);
    EXPECT_EQ(read_back.image, unusual.image);
    EXPECT_EQ(read_back.fps, unusual.fps);
    EXPECT_EQ(read_back.camera.focus, unusual.camera.focus);
    EXPECT_EQ(read_back.passes, unusual.passes);
    EXPECT_EQ(schema_of(read_back), schema_of(unusual));
}

TEST(Writer, EverySettingReadsBackExactlyFromAnotherFolder) {
    Settings written;
    Document::parse(R"(
loop: true
seed: 7
resolution: 640x360
color: [1, 0, 0.25]
shown: id
fps: 29.97
frames: 4-5,9
size_mm: [0.1e3, 123.45678901234567]
wind: [3, {1: 0, 9.5: {value: 4, ease: in}}]
image: '#a: "b" \n é.jpg'
outputs: ['%04d.png', 'null']
passes: [id]
camera: {tilt_deg: 90, focus_mm: {1: 110.00000000000001, 24: inf}}
heroes: [{x_mm: 5, land: 12, path_mm: [[0, 0], [1, -2]]}, {}]
)",
                    "a.yaml", "shots")
        .read(body_of(written));
    for (const char* view : {"", "null", "~", "0100", "it's [a]: #b \\"}) {
        written.view = view;
        const std::string yaml = yaml_of(body_of(written));
        Settings read;
        read.heroes.resize(5);
        Document::parse(yaml, "b.yaml", "elsewhere").read(body_of(read));
        EXPECT_EQ(yaml_of(body_of(read)), yaml);
        EXPECT_EQ(read.view, view);
        EXPECT_EQ(read.image, absolute(written.image));
        // A key that the writer left out would be missing from both texts, so each is compared.
        EXPECT_EQ(
            std::tie(read.loop, read.seed, read.resolution, read.color, read.shown),
            std::tie(written.loop, written.seed, written.resolution, written.color, written.shown));
        EXPECT_EQ(read.frames, written.frames);
        EXPECT_EQ(read.passes, written.passes);
        EXPECT_THAT(read.outputs, testing::ElementsAre(absolute(written.outputs[0]),
                                                       absolute(written.outputs[1])));
        EXPECT_EQ(read.fps, written.fps);
        EXPECT_EQ(read.size, written.size);
        EXPECT_EQ(read.wind, written.wind);
        EXPECT_EQ(read.camera.focus, written.camera.focus);
        EXPECT_FALSE(read.camera.shutter);
        ASSERT_EQ(read.heroes.size(), 2);
        EXPECT_EQ(read.heroes[0].x, written.heroes[0].x);
        EXPECT_EQ(read.heroes[0].land, 12);
        EXPECT_EQ(read.heroes[0].path, written.heroes[0].path);
        EXPECT_THAT(yaml, HasSubstr("\n  tilt_deg: 90\n"));
    }
    written.heroes.clear();
    EXPECT_THAT(yaml_of(body_of(written)), HasSubstr("\nheroes: []\n"));
}

}  // namespace
}  // namespace rainshot::sample
