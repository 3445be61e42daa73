#include "base/params/field.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/core/accents.h"
#include "base/core/text.h"

namespace rainshot {
namespace {

using Kind = YamlNode::Kind;

std::optional<int> integer_in(std::string_view text, const Range& range) {
    const auto value = parse_integer(trim(text));
    if (!value || !std::in_range<int>(*value)) return std::nullopt;
    const int whole = static_cast<int>(*value);
    return whole >= range.low && whole <= range.high ? std::optional(whole) : std::nullopt;
}

bool is_random(const YamlNode& node) {
    return node.kind == Kind::scalar && !node.children.empty();
}

std::string summary(const YamlNode& node) {
    if (node.kind == Kind::scalar) return in_quotes(node.text);
    if (node.kind == Kind::list) return fmt::format("a list of {}", node.children.size());
    return node.kind == Kind::map ? "a map" : "null";
}

}  // namespace

struct YamlField::Keyframe {
    double frame;
    Ease ease;
    YamlField value;
};

bool YamlField::flag() const {
    constexpr std::string_view expected = "true or false";
    if (spelling::index_of(text(expected), spelling::yes)) return true;
    if (spelling::index_of(text(expected), spelling::no)) return false;
    throw mismatch(expected);
}

int YamlField::integer(const Range& range) const {
    const std::string expected = fmt::format("a whole number from {}", spelling::range(range));
    if (is_random(*node_)) {
        // Each whole number from one end to the other is as likely as any.
        const double low = YamlField(node_->children[0], key_path_).integer(range);
        const double high = YamlField(node_->children[1], key_path_).integer(range);
        const double share = high > low ? (*parse_number(node_->text) - low) / (high - low) : 0;
        return static_cast<int>(std::min(std::floor(low + share * (high - low + 1)), high));
    }
    if (const auto value = integer_in(text(expected), range)) return *value;
    throw mismatch(expected);
}

std::array<int, 2> YamlField::integers(const Range& range) const {
    const std::string lower = lower_case(node_->text);
    if (const auto sides = split(lower, 'x'); node_->kind == Kind::scalar && sides.size() == 2) {
        const auto first = integer_in(sides[0], range);
        const auto second = integer_in(sides[1], range);
        if (first && second) return {*first, *second};
        throw mismatch(fmt::format("two whole numbers from {}", spelling::range(range)));
    }
    const auto pair = exactly(2, range);
    return {pair[0].integer(range), pair[1].integer(range)};
}

double YamlField::number(const Range& range) const {
    const std::string expected = fmt::format("a number from {}", spelling::range(range));
    if (range.infinite && spelling::index_of(text(expected), spelling::infinity)) {
        return std::numeric_limits<double>::infinity();
    }
    // Both ends are checked, so that no seed can fail where another does not.
    if (is_random(*node_)) {
        for (const YamlNode& end : node_->children) YamlField(end, key_path_).number(range);
    }
    const auto value = parse_number(text(expected));
    if (!value || *value < range.low || *value > range.high) throw mismatch(expected);
    return *value * range.unit;
}

void YamlField::numbers(std::span<double> values, const Range& range) const {
    std::ranges::transform(exactly(values.size(), range), values.begin(),
                           [&](const YamlField& item) { return item.number(range); });
}

Curve YamlField::curve(const Range& range) const {
    if (node_->kind != Kind::map) return number(range);
    std::vector<Key> keys;
    for (const Keyframe& key : keyframes()) {
        keys.push_back({key.frame, key.value.number(range), key.ease});
    }
    return Curve(std::move(keys));
}

void YamlField::curves(std::span<Curve> values, const Range& range) const {
    if (!node_->is_keyframes()) {
        std::ranges::transform(exactly(values.size(), range), values.begin(),
                               [&](const YamlField& item) { return item.curve(range); });
        return;
    }
    std::vector<std::vector<Key>> keys(values.size());
    std::vector<double> row(values.size());
    for (const Keyframe& key : keyframes()) {
        key.value.numbers(row, range);
        for (size_t i = 0; i < row.size(); ++i) keys[i].push_back({key.frame, row[i], key.ease});
    }
    for (size_t i = 0; i < values.size(); ++i) values[i] = Curve(std::move(keys[i]));
}

CornerCurves YamlField::corners(const Range& range) const {
    CornerCurves corners;
    if (!node_->is_keyframes()) {
        const std::vector<YamlField> points = four_points();
        for (size_t i = 0; i < points.size(); ++i)
            points[i].curves(std::span(corners).subspan(2 * i, 2), range);
        return corners;
    }
    std::array<std::vector<Key>, corners.size()> keys;
    for (const Keyframe& key : keyframes()) {
        const std::vector<YamlField> points = key.value.four_points();
        for (size_t i = 0; i < keys.size(); ++i) {
            keys[i].push_back(
                {key.frame, points[i / 2].exactly(2, range)[i % 2].number(range), key.ease});
        }
    }
    for (size_t i = 0; i < keys.size(); ++i) corners[i] = Curve(std::move(keys[i]));
    return corners;
}

std::vector<YamlField> YamlField::four_points() const {
    constexpr std::string_view expected =
        "four points, such as [[10, 20], [600, 40], [600, 380], [10, 420]]";
    if (node_->children.size() != 4) throw mismatch(expected);
    return items(expected);
}

int YamlField::choice(spelling::Words names) const {
    const std::string expected = spelling::alternatives(names);
    if (const auto index = spelling::index_of(text(expected), names)) return *index;
    throw mismatch(expected);
}

std::filesystem::path YamlField::path() const {
    const std::string& name = text("a file name");
    if (name.empty() || names_built_in_config(name)) return name;
    return with_accents_as_stored(node_->origin->base_folder, name);
}

FrameList YamlField::frames() const {
    std::vector<std::string_view> runs;
    for (const YamlField& run : one_or_several())
        runs.emplace_back(run.text("frames such as 1-48,60"));
    return located(node_->where(),
                   [&] { return parse_frame_list(fmt::to_string(fmt::join(runs, ","))); });
}

FrameRate YamlField::rate() const {
    const std::string& written = text("a frame rate");
    return located(node_->where(), [&] { return FrameRate::parse(written); });
}

std::vector<YamlField> YamlField::items(std::string_view expected) const {
    if (node_->kind != Kind::list) throw mismatch(expected);
    std::vector<YamlField> fields;
    fields.reserve(node_->children.size());
    for (const YamlNode& item : node_->children) {
        fields.emplace_back(item, join_key_path(key_path_, std::to_string(fields.size())));
    }
    return fields;
}

std::vector<YamlField> YamlField::one_or_several() const {
    return node_->kind == Kind::list ? items("a list") : std::vector{*this};
}

void YamlField::expect_section() const {
    if (node_->kind != Kind::map && !node_->is_blank()) throw mismatch("a map of keys and values");
}

const std::string& YamlField::text(std::string_view expected) const {
    if (node_->kind != Kind::scalar) throw mismatch(expected);
    return node_->text;
}

std::vector<YamlField> YamlField::exactly(size_t count, const Range& range) const {
    const std::string expected =
        fmt::format("a list in brackets of {} numbers from {}", count, spelling::range(range));
    if (node_->children.size() != count) throw mismatch(expected);
    return items(expected);
}

std::vector<YamlField::Keyframe> YamlField::keyframes() const {
    if (node_->children.empty()) throw fault("needs at least one keyframe");
    std::vector<Keyframe> keys;
    for (const YamlNode& entry : node_->children) {
        const YamlField field = child(entry);
        const auto frame = parse_number(entry.key);
        if (!frame || std::abs(*frame) > max_frame_number) {
            throw Error(
                entry.where(),
                fmt::format("{} is not a frame number; keyframes look like {{1: 0, 48: 20}}",
                            in_quotes(entry.key)));
        }
        Keyframe key{*frame, Ease::smooth, field};
        if (entry.kind == Kind::map) {
            for (const YamlNode& part : entry.children) {
                if (part.key == "value") {
                    key.value = field.child(part);
                } else if (part.key == "ease") {
                    key.ease = static_cast<Ease>(field.child(part).choice(spelling::eases));
                } else {
                    throw Error(part.where(),
                                fmt::format(R"(unknown key {}; a keyframe has "value" and "ease")",
                                            in_quotes(part.key)));
                }
            }
            if (entry.find("value") == nullptr) throw field.fault("needs a \"value\"");
        }
        keys.push_back(std::move(key));
    }
    std::ranges::stable_sort(keys, {}, &Keyframe::frame);
    const auto twin = std::ranges::adjacent_find(keys, {}, &Keyframe::frame);
    if (twin != keys.end()) {
        throw fault(fmt::format("has two keyframes at frame {}", spelling::number(twin->frame)));
    }
    return keys;
}

Error YamlField::fault(std::string_view complaint) const {
    const std::string subject = key_path_.empty() ? "the file" : fmt::format("\"{}\"", key_path_);
    return {node_->where(), fmt::format("{} {}", subject, complaint)};
}

Error YamlField::mismatch(std::string_view expected) const {
    const std::string plain = fmt::format("must be {}, not {}", expected, summary(*node_));
    if (node_->origin->syntax == YamlOrigin::Syntax::json) return fault(plain);
    if (node_->kind == Kind::null) {
        return fault(fmt::format(
            "has no value, and must be {}; \"#\" starts a comment unless it is in quotes",
            expected));
    }
    if (node_->is_keyframes()) {
        return fault(fmt::format("takes no keyframes, and must be {}", expected));
    }
    const bool tight_colon = node_->text.contains(':');
    return fault(tight_colon ? plain + "; a key needs a space after its colon" : plain);
}

}  // namespace rainshot
