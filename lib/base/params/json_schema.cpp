#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/core/text.h"
#include "base/params/parameter.h"
#include "base/params/reference.h"
#include "base/params/spelling.h"

// A keyword binds only values of its own type, so one schema can give a number's range and the
// pattern of the same number in quotes.
namespace rainshot {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view decimal = R"(^[-+]?[0-9.]+([eE][-+]?[0-9]+)?$)";

const Json drawn = {{"$ref", "#/definitions/drawn"}};

Json either(const Json& first, const Json& second) {
    return {{"anyOf", Json::array({first, second})}};
}

Json or_text(std::string_view type, std::string_view pattern) {
    return {{"type", Json::array({type, "string"})}, {"pattern", pattern}};
}

Json list_of(const Json& item) {
    return {{"type", "array"}, {"items", item}};
}

Json list_of(const Json& item, size_t count) {
    Json list = list_of(item);
    list["minItems"] = count;
    list["maxItems"] = count;
    return list;
}

Json one_or_several(const Json& item) {
    return either(item, list_of(item));
}

/// JSON Schema's patterns have no flag for ignoring letter case.
std::string in_any_case(spelling::Words words) {
    std::vector<std::string> patterns;
    for (const std::string_view word : words) {
        std::string& pattern = patterns.emplace_back();
        for (const unsigned char letter : word) {
            pattern += fmt::format("[{:c}{:c}]", std::tolower(letter), std::toupper(letter));
        }
    }
    return fmt::format("^({})$", fmt::join(patterns, "|"));
}

/// The words are also listed as an `enum`, because editors offer those as completions.
Json one_of(spelling::Words words) {
    Json offered = Json::array();
    for (const std::string_view word : words) {
        const auto number = parse_integer(word);
        offered.push_back(number ? Json(*number) : Json(word));
    }
    return either({{"enum", offered}}, {{"type", "string"}, {"pattern", in_any_case(words)}});
}

Json in_range(std::string_view type, const Range& range) {
    Json number = or_text(type, decimal);
    if (std::isfinite(range.low)) number["minimum"] = Json::parse(spelling::number(range.low));
    if (std::isfinite(range.high)) number["maximum"] = Json::parse(spelling::number(range.high));
    if (!range.infinite) return number;
    // YAML's .inf is a number, which JSON can describe but not write.
    Json infinity = or_text("number", in_any_case(spelling::infinity));
    infinity["minimum"] = std::numeric_limits<double>::max();
    return either(number, infinity);
}

Json map_of(const Json& type, const Json& properties) {
    return {{"type", type}, {"properties", properties}, {"additionalProperties", false}};
}

Json keyframes_of(const Json& value) {
    Json eased = map_of("object", {{"value", value}, {"ease", {{"$ref", "#/definitions/ease"}}}});
    eased["required"] = Json::array({"value"});
    return {{"type", "object"},
            {"minProperties", 1},
            {"propertyNames", {{"pattern", decimal}}},
            {"additionalProperties", either(value, eased)}};
}

Json section_of(const std::vector<Parameter>& parameters);

Json values_of(const Parameter& parameter) {
    const std::vector<std::string_view> names(parameter.names.begin(), parameter.names.end());
    const Json integer = in_range("integer", parameter.range);
    const Json number = either(in_range("number", parameter.range), drawn);
    Json curve = parameter.keyframes ? either(number, keyframes_of(number)) : number;
    Json text = {{"type", "string"}};
    switch (parameter.kind) {
        case Parameter::Kind::flag:
            return or_text("boolean", fmt::format("{}|{}", in_any_case(spelling::yes),
                                                  in_any_case(spelling::no)));
        case Parameter::Kind::integer:
            return in_range("integer", parameter.range);
        case Parameter::Kind::integers:
            return either(list_of(integer, parameter.count),
                          {{"type", "string"}, {"pattern", "^[0-9]+ *[xX] *[0-9]+$"}});
        case Parameter::Kind::number:
            return curve;
        case Parameter::Kind::numbers:
            if (!parameter.keyframes) return list_of(number, parameter.count);
            return either(list_of(curve, parameter.count),
                          keyframes_of(list_of(number, parameter.count)));
        case Parameter::Kind::points:
            return list_of(list_of(number, parameter.count));
        case Parameter::Kind::corners:
            return either(list_of(either(list_of(curve, 2), keyframes_of(list_of(number, 2))), 4),
                          keyframes_of(list_of(list_of(number, 2), 4)));
        case Parameter::Kind::text:
        case Parameter::Kind::path:
            return text;
        case Parameter::Kind::paths:
            return one_or_several(text);
        case Parameter::Kind::frames:
            return one_or_several(or_text("integer", "^[0-9][-0-9, ]*$"));
        case Parameter::Kind::rate:
            return or_text("number", "^[0-9.]+( */ *[0-9]+)?$");
        case Parameter::Kind::choice:
            return one_of(names);
        case Parameter::Kind::choices:
            return one_or_several(one_of(names));
        case Parameter::Kind::list:
            return {{"type", Json::array({"array", "null"})},
                    {"items", section_of(parameter.children)}};
        case Parameter::Kind::section:
            break;
    }
    return section_of(parameter.children);
}

Json section_of(const std::vector<Parameter>& parameters) {
    Json properties = Json::object();
    for (const Parameter& parameter : parameters) {
        Json property = {{"description", parameter.help}};
        if (!parameter.default_json.empty()) {
            property["default"] = Json::parse(parameter.default_json);
        }
        const bool drawable =
            !parameter.has_children() && parameter.kind != Parameter::Kind::number;
        property.update(drawable ? either(values_of(parameter), drawn) : values_of(parameter));
        properties[parameter.name] = property;
    }
    properties["choice"] = {{"description", "Sections, of which `seed` picks one."},
                            {"type", "array"}};
    return map_of(Json::array({"object", "null"}), properties);
}

}  // namespace

std::string json_schema(const Schema::Body& describe, std::string_view title) {
    Json schema = {{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}};
    schema.update(section_of(declarations_of(describe)));
    schema["definitions"]["ease"] = one_of(spelling::eases);
    schema["definitions"]["drawn"] = map_of(
        "object", {{"random", list_of({{"type", "number"}}, 2)}, {"choice", {{"type", "array"}}}});
    schema["definitions"]["drawn"]["minProperties"] = 1;
    return schema.dump(2) + '\n';
}

}  // namespace rainshot
