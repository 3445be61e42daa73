#include "keyed_value.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/core/text.h"
#include "base/params/field.h"
#include "base/params/yaml.h"

namespace rainshot {
namespace {

using Words = std::vector<std::string>;

std::string listed(const Words& words) {
    return fmt::format("[{}]", fmt::join(words, ", "));
}

/// One number, a list of them, or four points.
std::string shaped(const Words& words) {
    if (words.size() == 1) return words[0];
    if (words.size() < CornerCurves().size()) return listed(words);
    Words points;
    for (size_t i = 0; i < words.size(); i += 2) points.push_back(listed({words[i], words[i + 1]}));
    return listed(points);
}

std::string spelled(double number) {
    return std::isinf(number) ? "inf" : spelling::number(number);
}

/// The curves have the same frames and eases.
std::string keyframes_text(std::span<const Curve> curves) {
    Words keys;
    for (size_t i = 0; i < curves[0].keys().size(); ++i) {
        Words numbers;
        for (const Curve& curve : curves) numbers.push_back(spelled(curve.keys()[i].value));
        const Key& key = curves[0].keys()[i];
        std::string value = shaped(numbers);
        if (!curves[0].keyed()) return value;
        if (key.ease != Ease::smooth) {
            value = fmt::format("{{value: {}, ease: {}}}", value,
                                spelling::eases.at(static_cast<size_t>(key.ease)));
        }
        keys.push_back(fmt::format("{}: {}", spelled(key.frame), value));
    }
    return fmt::format("{{{}}}", fmt::join(keys, ", "));
}

}  // namespace

std::optional<KeyedValue> KeyedValue::of(const Parameter& parameter) {
    if (!parameter.keyframes || parameter.default_json.empty()) return std::nullopt;
    const YamlNode node = parse_yaml(parameter.default_json, {parameter.name, {}});
    const YamlField field(node, parameter.name);
    const Range range{-HUGE_VAL, HUGE_VAL, 1, true};
    KeyedValue value;
    if (parameter.kind == Parameter::Kind::corners) {
        value.curves_.append_range(field.corners(range));
    } else if (parameter.kind == Parameter::Kind::numbers) {
        value.curves_.resize(parameter.count);
        field.curves(value.curves_, range);
    } else {
        value.curves_ = {field.curve(range)};
    }
    return value;
}

std::vector<double> KeyedValue::at(double frame) const {
    std::vector<double> numbers(curves_.size());
    std::ranges::transform(curves_, numbers.begin(),
                           [&](const Curve& curve) { return curve.at(frame); });
    return numbers;
}

std::set<double> KeyedValue::frames() const {
    std::set<double> all;
    for (const Curve& curve : curves_) {
        if (!curve.keyed()) continue;
        for (const Key& key : curve.keys()) all.insert(key.frame);
    }
    return all;
}

std::string KeyedValue::with(double frame, const std::vector<double>& numbers) const {
    return frames().empty() ? text_of({numbers.begin(), numbers.end()})
                            : with_keyframe(frame, numbers);
}

std::string KeyedValue::with_keyframe(double frame, const std::vector<double>& numbers) const {
    std::vector<Curve> curves;
    for (size_t i = 0; i < curves_.size(); ++i) {
        std::vector<Key> keys = curves_[i].keyed() ? curves_[i].keys() : std::vector<Key>();
        auto key = std::ranges::lower_bound(keys, frame, {}, &Key::frame);
        if (key == keys.end() || key->frame != frame)
            key = keys.insert(key, {frame, 0, key == keys.begin() ? Ease::smooth : key[-1].ease});
        key->value = numbers[i];
        curves.emplace_back(std::move(keys));
    }
    return text_of(curves);
}

std::string KeyedValue::with_keyframe_toggled(double frame) const {
    if (!frames().contains(frame)) return with_keyframe(frame, at(frame));
    std::vector<Curve> curves;
    for (const Curve& curve : curves_) {
        std::vector<Key> keys = curve.keys();
        std::erase_if(keys, [&](const Key& key) { return key.frame == frame; });
        curves.push_back(keys.empty() || !curve.keyed() ? Curve(curve.at(frame)) : Curve(keys));
    }
    return text_of(curves);
}

std::string KeyedValue::text_of(const std::vector<Curve>& curves) {
    const auto like_the_first = [&](const Curve& curve) {
        return curve.keyed() == curves[0].keyed() &&
               std::ranges::equal(curve.keys(), curves[0].keys(), [](const Key& a, const Key& b) {
                   return a.frame == b.frame && a.ease == b.ease;
               });
    };
    if (std::ranges::all_of(curves, like_the_first)) return keyframes_text(curves);
    Words words;
    for (const Curve& curve : curves) words.push_back(keyframes_text({&curve, 1}));
    return shaped(words);
}

const Parameter& parameter_at(const std::vector<Parameter>& parameters, std::string_view key_path) {
    const size_t dot = key_path.find('.');
    const std::string_view step = key_path.substr(0, dot);
    const auto index = parse_integer(step);
    const Parameter& found = parameters.at(
        index ? *index
              : std::ranges::find(parameters, step, &Parameter::name) - parameters.begin());
    return dot == std::string_view::npos ? found
                                         : parameter_at(found.children, key_path.substr(dot + 1));
}

std::set<double> keyframes_in(const std::vector<Parameter>& parameters) {
    std::set<double> frames;
    for (const Parameter& parameter : parameters) {
        frames.merge(keyframes_in(parameter.children));
        if (const auto value = KeyedValue::of(parameter)) frames.merge(value->frames());
    }
    return frames;
}

}  // namespace rainshot
