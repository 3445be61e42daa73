// Changes each declared key in turn, so a new key joins this test by itself.
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

#include "base/core/text.h"
#include "base/params/parameter.h"
#include "base/params/writer.h"
#include "commands/workspace.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;
using Kind = Parameter::Kind;

constexpr std::string_view common = R"(
resolution: [48, 32]
frames: 1-12
color: {config: a.ocio, view: dim}
)";

constexpr std::string_view window = R"(

camera: {distance_mm: 40, f_stop: 8, bloom: 0.1, blades: 5}
room: {image: a.exr}
rain: {pre_roll_s: 1, rate_mm_per_hour: 40}
pane: {glass_above_mm: 60}
film: {feed_ml_per_s_per_m: 20}
fog: {amount: 0.4, wipe: a.png}
heroes: [{position_mm: [2, 6], radius_mm: 2, release_frame: 2, path_mm: [[0, -4]]}]
)";

constexpr std::string_view scene = R"(
scene:
  camera: {position: [0, 1, 5], look_at: [0, 0, 0]}
  materials: [{name: other, texture: a.png, mirror: [0.2, 0.2, 0.2]}, {name: spare}]
  lights: [{position: [2, 4, 3]}]
  objects: [{shape: sphere, material: other}]
)";

/// Between them, these shots can take every key.
std::vector<std::string> base_shots() {
    const std::string passes = fmt::format("passes: [{}]\n", fmt::join(pass_names, ", "));
    const std::string plate = "background: {image: a.png, color_space: half, surround: a.exr}\n";
    return {fmt::format("{}{}{}{}", common, passes, window, plate),
            fmt::format("{}{}{}{}background: {{own_scene: true}}\n", common, passes, window, scene),
            fmt::format("{}{}", common, scene),
            fmt::format("{}{}", common,
                        "scene: {materials: [{name: a}], objects: [{shape: mesh, file: a.stl}]}"),
            fmt::format("{}{}{}", common, plate, "drops: {file: b.csv}\npane: {size_mm: [20, 20]}"),
            fmt::format("{}{}{}loop: true\n", common, window, plate),
            fmt::format("{}{}{}{}", common, passes, plate,
                        "window: {matte: a.png, width_mm: 30}\nrain: {pre_roll_s: 1}\n"
                        "wipers: [{pivot_mm: [0, -20], length_mm: 40, blade_mm: 25}]\n")};
}

struct Key {
    std::string path;
    Parameter declared;
};

void collect(const std::vector<Parameter>& parameters, const std::string& prefix,
             std::vector<Key>& keys) {
    for (const Parameter& parameter : parameters) {
        const std::string path = prefix + parameter.name;
        if (parameter.has_children()) {
            collect(parameter.children, path + (parameter.kind == Kind::list ? ".0." : "."), keys);
        } else {
            keys.push_back({path, parameter});
        }
    }
}

/// Near the default first, so that the shot stays small.
std::vector<double> other_numbers(const Parameter& key) {
    const double usual = std::strtod(
        key.default_json.c_str() + (key.default_json.starts_with('[') ? 1 : 0), nullptr);
    std::vector<double> numbers{usual * 0.7, usual * 1.3, 0.3, 3, 7, 30, key.range.low};
    std::erase_if(numbers,
                  [&](double n) { return n == usual || n < key.range.low || n > key.range.high; });
    return numbers;
}

class EveryKey : public testing::Test {
protected:
    EveryKey() {
        for (const std::string name : {"a.png", "b.png", "a.exr"})
            write_blocks(folder_ / name, name[0] + name[2]);
        folder_.write("a.ocio", config_text(0.5));
        folder_.write("b.ocio", config_text(0.25));
        folder_.write("b.csv", "x_mm,y_mm,radius_mm,contact_angle_deg\n-5,0,2,60\n");
        folder_.write("track.csv", "1,2,2,30,3,30,20,2,21\n");
        folder_.write(
            "b.rt",
            "A 0.2 255,255,255\nC 0,0,-5 0,0,1 60\nL 2,2,-2 1 255,255,255\nsp 1,0,0 1 255,0,0\n");
        for (const auto* name : {"a.stl", "b.stl"}) {
            folder_.write(
                name,
                "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 "
                "1 0\nendloop\nendfacet\nendsolid\n");
        }
        using namespace std::string_literals;
        // Half a second of mono sound, 16 bits at 48 kHz.
        const std::string header =
            "RIFF\xa4\xbb\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x80\xbb\0\0\0\x77\1\0\2\0\x10\0data\x80\xbb\0\0"s;
        folder_.write("b.wav", header + std::string(48000, '@'));
    }

    /// Values that the key might take. The first that the shot accepts is used.
    std::vector<std::string> candidates(const Parameter& key) const {
        std::vector<std::string> values;
        switch (key.kind) {
            case Kind::flag:
                return {"true", "false"};
            case Kind::points:
                return {"[[3, 0], [-3, -3]]"};
            case Kind::corners:
                return {"[[2, 2], [30, 3], [30, 20], [2, 21]]"};
            case Kind::text:
                return {"other", "spare"};
            case Kind::frames:
                return {"2-13"};
            case Kind::rate:
                return {"12"};
            case Kind::integers:
                return {"[32, 24]"};
            case Kind::choice:
            case Kind::choices:
                return key.names;
            case Kind::path:
            case Kind::paths:
                for (const auto* name : {"b.png", "b.ocio", "b.csv", "track.csv", "b.rt", "b.stl",
                                         "b.wav", "pass.####.exr"})
                    values.push_back((folder_ / name).string());
                return values;
            default:
                for (const double number : other_numbers(key)) {
                    const std::vector all(key.count,
                                          key.kind == Kind::integer ? std::round(number) : number);
                    values.push_back(key.kind == Kind::numbers
                                         ? fmt::format("[{}]", fmt::join(all, ","))
                                         : fmt::format("{}", all[0]));
                }
                return values;
        }
    }

    using Files = std::map<std::string, std::string>;

    /// What is in `folder` after the shot is rendered, or resumed, there.
    static Files deliver(const OpenShot& open, RenderJob job, const fs::path& folder) {
        job.outputs = {folder / "f.####.png", folder / "f.####.jpg", folder / "f.mov"};
        if (!open.shot.scene_alone()) job.outputs.push_back(folder / "f.####.csv");
        job.resume = true;
        if (open.shot.loop && open.shot.passes.empty()) job.frames = open.shot.frames;
        Stats stats;
        Progress progress(nullptr);
        render_shot(open, job, stats, progress);
        Files files;
        for (const auto& file : fs::directory_iterator(folder))
            files[file.path().filename()] = bytes_of(file.path());
        return files;
    }

    ScratchFolder folder_;
};

TEST_F(EveryKey, AWarmRenderEqualsAColdOneAndResumeKeepsNothingStale) {
    std::vector<Key> keys;
    Shot any;
    collect(declarations_of([&](Schema& schema) { describe(schema, any); }), "", keys);
    std::set<std::string> changed;
    std::set<std::string> seen_in_frames;

    for (const std::string& yaml : base_shots()) {
        const fs::path file = folder_.write("shot.yaml", yaml);
        const OpenShot base = open_shot(file, {});
        const RenderJob warm{.frames = {8}, .quality = Quality::draft};
        const uint64_t base_hash = hash_of_frames(base, warm);
        fs::remove_all(folder_ / "base");
        deliver(base, warm, folder_ / "base");
        const auto values_in = [](Shot shot) {
            return yaml_of([&](Schema& schema) { describe(schema, shot); });
        };

        for (const auto& [path, declared] : keys) {
            // The later shots serve only the keys that the first two cannot take.
            if ((base.shot.passes.empty() || base.shot.fitted_window) && changed.contains(path))
                continue;
            for (const std::string& value : candidates(declared)) {
                SCOPED_TRACE(fmt::format("{}={} in{}", path, value, yaml));
                const RenderJob cold{.frames = {8}, .quality = Quality::draft};
                std::optional<OpenShot> open;
                Files cold_files;
                fs::remove_all(folder_ / "cold");
                try {
                    open = open_shot(file, {fmt::format("{}={}", path, value)});
                    if (values_in(open->shot) == values_in(base.shot)) continue;
                    cold_files = deliver(*open, cold, folder_ / "cold");
                } catch (const Error&) {
                    continue;
                }
                ASSERT_EQ(hash_of_frames(base, warm), base_hash);
                const uint64_t hash = hash_of_frames(*open, warm);
                EXPECT_EQ(hash, hash_of_frames(*open, cold));

                fs::remove_all(folder_ / "warm");
                fs::copy(folder_ / "base", folder_ / "warm");
                EXPECT_TRUE(deliver(*open, warm, folder_ / "warm") == cold_files);
                changed.insert(path);
                if (hash != base_hash) seen_in_frames.insert(path);
                break;
            }
        }
    }
    for (const Key& key : keys) {
        EXPECT_TRUE(changed.contains(key.path))
            << "no base shot takes any candidate for " << key.path;
    }
    // The rest act on files alone, or on what these small shots do not show.
    EXPECT_GT(seen_in_frames.size(), keys.size() / 2);
}

}  // namespace
}  // namespace rainshot
