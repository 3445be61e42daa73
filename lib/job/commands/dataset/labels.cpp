#include "job/commands/dataset/labels.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "base/params/edit.h"
#include "base/params/writer.h"
#include "base/params/yaml.h"
#include "io/files/digest.h"
#include "io/files/pending_file.h"
#include "io/tables/csv.h"
#include "job/commands/dataset/instances.h"

// A file of labels has JSON on each line: first about the sample, and then one for each instance.
namespace rainshot {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

fs::path labels_of(const fs::path& out, const Sample& sample) {
    return out / "labels" / (sample.name + ".jsonl");
}

/// It is no object if the line is missing or damaged.
Json first_line_of(std::istream& stream) {
    std::string line;
    std::getline(stream, line);
    return Json::parse(line, nullptr, false);
}

/// As the shot has them, so that each can be given to --set.
Json drawn_values(const OpenShot& open) {
    Json values = Json::object();
    if (open.drawn_keys.empty()) return values;
    Shot shot = open.shot;
    const YamlNode all =
        parse_yaml(yaml_of([&](Schema& schema) { describe(schema, shot); }), {"the shot", {}});
    for (std::string key : open.drawn_keys) {
        // Keyframes may be spelt otherwise there.
        while (all.follow(key) == nullptr && key.contains('.')) key.resize(key.rfind('.'));
        const YamlNode* value = all.follow(key);
        if (value != nullptr)
            values[key] = value->kind == YamlNode::Kind::scalar ? value->text : flow_text(*value);
    }
    return values;
}

void write_manifest(const fs::path& out, std::span<const Sample> samples) {
    const auto about = [&](const Sample& sample) {
        std::ifstream stream(labels_of(out, sample));
        return first_line_of(stream);
    };
    std::set<std::string> keys;
    for (const Sample& sample : samples) {
        const Json drawn = about(sample).at("drawn");
        for (const auto& item : drawn.items()) keys.insert(item.key());
    }
    PendingFile file(out / "manifest.csv");
    std::string line = "name,source,seed,width,height";
    for (const std::string& key : keys) line += ',' + csv_cell(key);
    file.write(line + '\n');
    for (const Sample& sample : samples) {
        const Json facts = about(sample);
        line =
            fmt::format("{}.png,{},{},{},{}", sample.name, csv_cell(sample.source.native()),
                        sample.seed, facts.at("width").get<int>(), facts.at("height").get<int>());
        for (const std::string& key : keys)
            line += ',' + csv_cell(facts.at("drawn").value(key, ""));
        file.write(line + '\n');
    }
    file.commit();
}

void write_annotations(const fs::path& out, std::span<const Sample> samples) {
    PendingFile file(out / "annotations.json");
    Json categories = Json::array();
    for (const std::string_view name : water_kind_names) {
        categories.push_back(
            {{"id", categories.size() + 1}, {"name", name}, {"supercategory", "water"}});
    }
    file.write(fmt::format(
        R"({{"info": {{"description": "Rain on glass, by rainshot"}}, "licenses": [], "categories": {},)"
        "\n\"annotations\": [",
        categories.dump()));
    std::string images;
    size_t count = 0;
    for (size_t image = 1; image <= samples.size(); ++image) {
        const Sample& sample = samples[image - 1];
        std::ifstream stream(labels_of(out, sample));
        const Json facts = first_line_of(stream);
        images += (image == 1 ? "\n" : ",\n") + Json{{"id", image},
                                                     {"file_name", sample.name + ".png"},
                                                     {"width", facts.at("width")},
                                                     {"height", facts.at("height")}}
                                                    .dump();
        std::string text;
        for (std::string line; std::getline(stream, line); ++count) {
            text += fmt::format(R"({}{{"id":{},"image_id":{},{})", count == 0 ? "\n" : ",\n",
                                count + 1, image, line.substr(1));
        }
        file.write(text);
    }
    file.write("],\n\"images\": [" + images + "]}\n");
    file.commit();
}

}  // namespace

void write_labels(const fs::path& out, const Sample& sample, const OpenShot& open,
                  const Frame& frame, const std::string& fingerprint,
                  std::span<const fs::path> files) {
    const int width = frame.colour.width();
    const int height = frame.colour.height();
    std::string lines;
    for (const Instance& instance :
         instances_in(frame.planes_of(Pass::id)[0], frame.planes_of(Pass::mask)[0])) {
        const auto row = std::ranges::lower_bound(frame.drops, instance.id, {}, &DropRecord::id);
        const WaterKind kind =
            row != frame.drops.end() && row->id == instance.id ? row->kind : WaterKind::drop;
        lines +=
            fmt::format(R"({{"category_id":{},"water_id":{},"area":{},"bbox":[{}],"iscrowd":0,)"
                        R"("segmentation":{{"size":[{},{}],"counts":{:?}}}}})"
                        "\n",
                        static_cast<int>(kind) + 1, instance.id, instance.area,
                        fmt::join(instance.box, ","), height, width, instance.counts);
    }
    Json about{{"fingerprint", fingerprint},
               {"width", width},
               {"height", height},
               {"drawn", drawn_values(open)},
               {"instances", digest_of(lines)}};
    for (const fs::path& file : files) about["files"][file.string()] = digest_of_file(out / file);
    PendingFile file(labels_of(out, sample));
    file.write(about.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n' + lines);
    file.commit();
}

bool is_current(const fs::path& out, const Sample& sample, const std::string& fingerprint) {
    std::ifstream stream(labels_of(out, sample));
    const Json about = first_line_of(stream);
    if (!about.is_object() || about.value("fingerprint", "") != fingerprint) return false;
    const std::string lines(std::istreambuf_iterator<char>(stream), {});
    const Json files = about.value("files", Json::object());
    bool whole = about.value("instances", "") == digest_of(lines);
    for (const auto& file : files.items()) {
        whole = whole && is_regular_file(out / file.key()) &&
                file.value() == digest_of_file(out / file.key());
    }
    return whole;
}

void join_labels(const fs::path& out, std::span<const Sample> samples) {
    write_annotations(out, samples);
    write_manifest(out, samples);
}

}  // namespace rainshot
