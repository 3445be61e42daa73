#include "base/params/reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/core/text.h"
#include "base/params/field.h"
#include "base/params/parameter.h"
#include "base/params/suggest.h"

namespace rainshot {
namespace {

struct UnknownKey {
    const YamlNode* node;
    std::string section;
};

/// Reads one map. A parameter that the map lacks keeps its default.
class Reader final : public Schema {
public:
    /// `section` is the key path of `map` without the indices of list items.
    static void read(const YamlField& map, const std::string& section, const Body& body,
                     std::optional<UnknownKey>& first_unknown) {
        map.expect_section();
        Reader reader(map, section, first_unknown);
        body(reader);
        for (const YamlNode& child : map.node().children) {
            if (!first_unknown && !reader.taken_.contains(&child))
                first_unknown = {&child, section};
        }
    }

    void flag(Name name, bool& value, Help /*help*/) override {
        if (const auto field = take(name)) value = field->flag();
    }
    void integer(Name name, int& value, Range range, Help /*help*/) override {
        if (const auto field = take(name)) value = field->integer(range);
    }
    void integer(Name name, std::optional<int>& value, Range range, Help /*help*/) override {
        if (const auto field = take(name)) value = field->integer(range);
    }
    void integers(Name name, std::array<int, 2>& value, Range range, Help /*help*/) override {
        if (const auto field = take(name)) value = field->integers(range);
    }
    void number(Name name, double& value, Range range, Help /*help*/) override {
        if (const auto field = take(name)) value = field->number(range);
    }
    void number(Name name, std::optional<double>& value, Range range, Help /*help*/) override {
        if (const auto field = take(name)) value = field->number(range);
    }
    void number(Name name, Curve& value, Range range, Help /*help*/) override {
        if (const auto field = take(name)) value = field->curve(range);
    }
    void number(Name name, std::optional<Curve>& value, Range range, Help /*help*/) override {
        if (const auto field = take(name)) value = field->curve(range);
    }
    void numbers(Name name, std::span<double> value, Range range, Help /*help*/) override {
        if (const auto field = take(name)) field->numbers(value, range);
    }
    void numbers(Name name, std::span<Curve> value, Range range, Help /*help*/) override {
        if (const auto field = take(name)) field->curves(value, range);
    }
    void numbers(Name name, std::optional<std::array<double, 2>>& value, Range range,
                 Help /*help*/) override {
        if (const auto field = take(name)) field->numbers(value.emplace(), range);
    }
    void points(Name name, std::vector<std::array<double, 2>>& value, Range range,
                Help /*help*/) override {
        const auto field = take(name);
        if (!field) return;
        value.clear();
        for (const YamlField& point :
             field->items("a list of points, such as [[0, 0], [5, -20]]")) {
            point.numbers(value.emplace_back(), range);
        }
    }
    void corners(Name name, std::optional<CornerCurves>& value, Range range,
                 Help /*help*/) override {
        if (const auto field = take(name)) value = field->corners(range);
    }
    void text(Name name, std::string& value, Help /*help*/) override {
        if (const auto field = take(name)) value = field->text("a name");
    }
    void path(Name name, std::filesystem::path& value, Help /*help*/) override {
        if (const auto field = take(name)) value = field->path();
    }
    void text_or_path(Name name, std::string& value, Name extension, Help /*help*/) override {
        const auto field = take(name);
        if (!field) return;
        value = field->text("a name");
        if (lower_case(value).ends_with(extension)) value = field->path().string();
    }
    void paths(Name name, std::vector<std::filesystem::path>& value, Help /*help*/) override {
        const auto field = take(name);
        if (!field) return;
        value.clear();
        for (const YamlField& item : field->one_or_several()) value.push_back(item.path());
        std::erase(value, std::filesystem::path());
    }
    void frames(Name name, FrameList& value, Help /*help*/) override {
        if (const auto field = take(name)) value = field->frames();
    }
    void rate(Name name, FrameRate& value, Help /*help*/) override {
        if (const auto field = take(name)) value = field->rate();
    }
    void group(Name name, Help /*help*/, const Body& body) override {
        if (const auto field = take(name)) {
            read(*field, join_key_path(section_, name), body, first_unknown_);
        }
    }

private:
    Reader(const YamlField& map, const std::string& section,
           std::optional<UnknownKey>& first_unknown)
        : map_(map), section_(section), first_unknown_(first_unknown) {}

    void choose(Name name, int& index, std::span<const Name> names, Help /*help*/) override {
        if (const auto field = take(name)) index = field->choice(names);
    }
    void choose_several(Name name, std::vector<int>& indices, std::span<const Name> names,
                        Help /*help*/) override {
        const auto field = take(name);
        if (!field) return;
        indices.clear();
        for (const YamlField& item : field->one_or_several()) {
            const int index = item.choice(names);
            if (!std::ranges::contains(indices, index)) indices.push_back(index);
        }
    }
    void repeat(Name name, size_t /*count*/, Help /*help*/,
                const std::function<void(size_t)>& reset,
                const std::function<void(Schema&, size_t)>& item) override {
        const auto field = take(name);
        if (!field) return;
        const auto items = field->node().is_blank()
                               ? std::vector<YamlField>()
                               : field->items("a list, with a dash before each item");
        reset(items.size());
        for (size_t i = 0; i < items.size(); ++i) {
            const auto body = [&](Schema& inner) { item(inner, i); };
            read(items[i], join_key_path(section_, name), body, first_unknown_);
        }
    }

    std::optional<YamlField> take(Name name) {
        const YamlNode* child = map_.node().find(name);
        if (child == nullptr) return std::nullopt;
        taken_.insert(child);
        return map_.child(*child);
    }

    const YamlField& map_;
    const std::string& section_;
    std::optional<UnknownKey>& first_unknown_;
    std::set<const YamlNode*> taken_;
};

}  // namespace

void read_tree(const YamlNode& root, const Schema::Body& describe) {
    // An unknown key is reported last, because the advice runs `describe` again, which must not
    // happen from inside it.
    std::optional<UnknownKey> unknown;
    Reader::read({root, ""}, "", describe, unknown);
    if (!unknown) return;
    const std::string& key = unknown->node->key;
    throw Error(
        unknown->node->where(),
        fmt::format("unknown key {}; {}", in_quotes(key),
                    advice_for_unknown_key(key, unknown->section, declarations_of(describe))));
}

}  // namespace rainshot
