#include "base/params/parameter.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "base/core/text.h"
#include "base/params/node.h"
#include "base/params/spelling.h"

namespace rainshot {
namespace {

std::string json_string(std::string_view text) {
    return fmt::format("{:?}", text);
}

template <class Values, class Spell>
std::string json_list(const Values& values, Spell spell) {
    std::vector<std::string> items;
    items.reserve(values.size());
    for (const auto& value : values) items.push_back(spell(value));
    return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string json_of(double value, const Range& range) {
    return std::isinf(value) ? json_string("inf") : spelling::exact(value, range.unit);
}

std::string json_of(const Curve& curve, const Range& range) {
    if (!curve.keyed()) return json_of(curve.keys().front().value, range);
    std::vector<std::string> keys;
    for (const Key& key : curve.keys()) {
        std::string value = json_of(key.value, range);
        if (key.ease != Ease::smooth) {
            value = fmt::format(R"({{"value": {}, "ease": "{}"}})", value,
                                spelling::eases.at(static_cast<size_t>(key.ease)));
        }
        keys.push_back(fmt::format("\"{}\": {}", spelling::exact(key.frame, 1), value));
    }
    return fmt::format("{{{}}}", fmt::join(keys, ", "));
}

template <class Values>
    requires std::ranges::range<Values>
std::string json_of(const Values& values, const Range& range) {
    return json_list(values, [&](const auto& value) { return json_of(value, range); });
}

template <class Value>
std::string json_of(const std::optional<Value>& value, const Range& range) {
    return value ? json_of(*value, range) : "";
}

class ParameterCollector final : public Schema {
public:
    enum class Mode : uint8_t { declarations, snapshot };

    static std::vector<Parameter> visit(const Body& describe, Mode mode) {
        ParameterCollector collector(mode);
        describe(collector);
        return std::move(collector.parameters_);
    }

    void flag(Name name, bool& value, Help help) override {
        add(Parameter::Kind::flag, name, value ? "true" : "false", help);
    }
    void integer(Name name, int& value, Range range, Help help) override {
        add_numeric(Parameter::Kind::integer, name, value, range, help);
    }
    void integer(Name name, std::optional<int>& value, Range range, Help help) override {
        add_numeric(Parameter::Kind::integer, name, value, range, help);
    }
    void integers(Name name, std::array<int, 2>& value, Range range, Help help) override {
        add_numeric(Parameter::Kind::integers, name, value, range, help).count = value.size();
    }
    void number(Name name, double& value, Range range, Help help) override {
        add_numeric(Parameter::Kind::number, name, value, range, help);
    }
    void number(Name name, std::optional<double>& value, Range range, Help help) override {
        add_numeric(Parameter::Kind::number, name, value, range, help);
    }
    void number(Name name, Curve& value, Range range, Help help) override {
        add_numeric(Parameter::Kind::number, name, value, range, help).keyframes = true;
    }
    void number(Name name, std::optional<Curve>& value, Range range, Help help) override {
        add_numeric(Parameter::Kind::number, name, value, range, help).keyframes = true;
    }
    void numbers(Name name, std::span<double> value, Range range, Help help) override {
        add_numeric(Parameter::Kind::numbers, name, value, range, help).count = value.size();
    }
    void numbers(Name name, std::span<Curve> value, Range range, Help help) override {
        Parameter& parameter = add_numeric(Parameter::Kind::numbers, name, value, range, help);
        parameter.count = value.size();
        parameter.keyframes = true;
    }
    void numbers(Name name, std::optional<std::array<double, 2>>& value, Range range,
                 Help help) override {
        add_numeric(Parameter::Kind::numbers, name, value, range, help).count = 2;
    }
    void points(Name name, std::vector<std::array<double, 2>>& value, Range range,
                Help help) override {
        add_numeric(Parameter::Kind::points, name, value, range, help).count = 2;
    }
    void corners(Name name, std::optional<CornerCurves>& value, Range range, Help help) override {
        std::optional<std::array<std::span<Curve>, 4>> points;
        if (value) {
            const std::span all(*value);
            points = {all.subspan(0, 2), all.subspan(2, 2), all.subspan(4, 2), all.subspan(6, 2)};
        }
        add_numeric(Parameter::Kind::corners, name, points, range, help).keyframes = true;
    }
    void text(Name name, std::string& value, Help help) override {
        add(Parameter::Kind::text, name, value.empty() ? "" : json_string(value), help);
    }
    void path(Name name, std::filesystem::path& value, Help help) override {
        Parameter& parameter =
            add(Parameter::Kind::path, name, value.empty() ? "" : json_path(value), help);
        if (!value.empty()) parameter.files = {value};
    }
    void text_or_path(Name name, std::string& value, Name extension, Help help) override {
        if (lower_case(value).ends_with(extension)) {
            add(Parameter::Kind::text, name, json_path(value), help).files = {value};
        } else {
            text(name, value, help);
        }
    }
    void paths(Name name, std::vector<std::filesystem::path>& value, Help help) override {
        const auto spell = [&](const auto& file) { return json_path(file); };
        add(Parameter::Kind::paths, name, json_list(value, spell), help).files = value;
    }
    void frames(Name name, FrameList& value, Help help) override {
        add(Parameter::Kind::frames, name, value.empty() ? "" : json_string(frame_list_text(value)),
            help);
    }
    void rate(Name name, FrameRate& value, Help help) override {
        add(Parameter::Kind::rate, name,
            value.denominator == 1 ? value.text() : json_string(value.text()), help);
    }
    void group(Name name, Help help, const Body& body) override {
        add(Parameter::Kind::section, name, "", help).children = visit(body, mode_);
    }

private:
    explicit ParameterCollector(Mode mode) : mode_(mode) {}

    std::string json_path(const std::filesystem::path& file) const {
        const bool resolve = mode_ == Mode::snapshot && !names_built_in_config(file.native());
        return json_string((resolve ? absolute(file) : file).native());
    }

    void choose(Name name, int& index, std::span<const Name> names, Help help) override {
        // An enum may keep an unnamed value that stands for "omitted".
        const bool named = static_cast<size_t>(index) < names.size();
        add(Parameter::Kind::choice, name, named ? json_string(names[index]) : "", help)
            .names.assign(names.begin(), names.end());
    }
    void choose_several(Name name, std::vector<int>& indices, std::span<const Name> names,
                        Help help) override {
        const auto spell = [&](int index) { return json_string(names[index]); };
        add(Parameter::Kind::choices, name, json_list(indices, spell), help)
            .names.assign(names.begin(), names.end());
    }
    void repeat(Name name, size_t count, Help help, const std::function<void(size_t)>& reset,
                const std::function<void(Schema&, size_t)>& item) override {
        const auto keys_of = [&](size_t index) {
            return visit([&](Schema& inner) { item(inner, index); }, mode_);
        };
        std::vector<Parameter>& children = add(Parameter::Kind::list, name, "", help).children;
        if (mode_ == Mode::snapshot) {
            for (size_t i = 0; i < count; ++i) children.push_back({.children = keys_of(i)});
            return;
        }
        reset(1);
        children = keys_of(0);
        reset(0);
    }

    Parameter& add(Parameter::Kind kind, Name name, std::string default_json, Help help) {
        parameters_.push_back(
            {kind, std::string(name), std::string(help), std::move(default_json)});
        return parameters_.back();
    }

    template <class Value>
    Parameter& add_numeric(Parameter::Kind kind, Name name, const Value& value, Range range,
                           Help help) {
        Parameter& parameter = add(kind, name, json_of(value, range), help);
        parameter.range = range;
        return parameter;
    }

    Mode mode_;
    std::vector<Parameter> parameters_;
};

}  // namespace

std::vector<Parameter> declarations_of(const Schema::Body& describe) {
    return ParameterCollector::visit(describe, ParameterCollector::Mode::declarations);
}

std::vector<Parameter> snapshot_of(const Schema::Body& describe) {
    return ParameterCollector::visit(describe, ParameterCollector::Mode::snapshot);
}

}  // namespace rainshot
