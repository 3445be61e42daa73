#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/curve.h"
#include "base/core/frame_list.h"
#include "base/core/frame_rate.h"

namespace rainshot {

/// The values that a number may take, in the unit of its key, both ends included.
struct Range {
    double low = 0;
    double high = 0;
    double unit = 1;        ///< The size of the key's unit, such as unit::mm.
    bool infinite = false;  ///< "inf" is allowed too.
};

/// A visitor over parameters. Each settings struct has one `describe(Schema&, Settings&)`, from
/// which reading, checking, the reference page and the JSON Schema all follow. The value that a
/// field holds beforehand is its default; the help of an optional one says what omitting it means.
class Schema {
public:
    using Name = std::string_view;
    using Help = std::string_view;
    using Body = std::function<void(Schema&)>;

    virtual ~Schema() = default;

    virtual void flag(Name name, bool& value, Help help) = 0;
    virtual void integer(Name name, int& value, Range range, Help help) = 0;
    virtual void integer(Name name, std::optional<int>& value, Range range, Help help) = 0;
    virtual void integers(Name name, std::array<int, 2>& value, Range range, Help help) = 0;
    virtual void number(Name name, double& value, Range range, Help help) = 0;
    virtual void number(Name name, std::optional<double>& value, Range range, Help help) = 0;
    /// A number that takes keyframes.
    virtual void number(Name name, Curve& value, Range range, Help help) = 0;
    virtual void number(Name name, std::optional<Curve>& value, Range range, Help help) = 0;
    /// A fixed count of numbers, such as a point.
    virtual void numbers(Name name, std::span<double> value, Range range, Help help) = 0;
    /// The same, each taking keyframes.
    virtual void numbers(Name name, std::span<Curve> value, Range range, Help help) = 0;
    virtual void numbers(Name name, std::optional<std::array<double, 2>>& value, Range range,
                         Help help) = 0;
    virtual void points(Name name, std::vector<std::array<double, 2>>& value, Range range,
                        Help help) = 0;
    /// Four points. Keyframes may hold them all, or one number.
    virtual void corners(Name name, std::optional<CornerCurves>& value, Range range, Help help) = 0;
    /// Empty when omitted.
    virtual void text(Name name, std::string& value, Help help) = 0;
    /// Empty when omitted. Relative to the file that names it, or to the working directory.
    virtual void path(Name name, std::filesystem::path& value, Help help) = 0;
    /// Text, which is taken as a path if it ends in `extension`, in either case.
    virtual void text_or_path(Name name, std::string& value, Name extension, Help help) = 0;
    /// One path or a list of them.
    virtual void paths(Name name, std::vector<std::filesystem::path>& value, Help help) = 0;
    /// Empty when omitted.
    virtual void frames(Name name, FrameList& value, Help help) = 0;
    virtual void rate(Name name, FrameRate& value, Help help) = 0;
    virtual void group(Name name, Help help, const Body& body) = 0;

    /// One of `names`, which are in the order of the enum's values.
    template <class Enum>
    void choice(Name name, Enum& value, std::span<const Name> names, Help help) {
        int index = static_cast<int>(value);
        choose(name, index, names, help);
        value = static_cast<Enum>(index);
    }

    /// Any of `names`.
    template <class Enum>
    void choices(Name name, std::vector<Enum>& values, std::span<const Name> names, Help help) {
        std::vector<int> indices;
        indices.reserve(values.size());
        for (const Enum value : values) indices.push_back(static_cast<int>(value));
        choose_several(name, indices, names, help);
        values.clear();
        for (const int index : indices) values.push_back(static_cast<Enum>(index));
    }

    /// A nested struct with a `describe` of its own.
    template <class Settings>
    void section(Name name, Settings& settings, Help help) {
        group(name, help, [&](Schema& inner) { describe(inner, settings); });
    }

    /// A list of such structs.
    template <class Item>
    void list(Name name, std::vector<Item>& items, Help help) {
        repeat(
            name, items.size(), help, [&](size_t count) { items.assign(count, Item{}); },
            [&](Schema& inner, size_t index) { describe(inner, items[index]); });
    }

protected:
    virtual void choose(Name name, int& index, std::span<const Name> names, Help help) = 0;
    virtual void choose_several(Name name, std::vector<int>& indices, std::span<const Name> names,
                                Help help) = 0;
    /// `reset(n)` makes the list n default items; `item(schema, i)` describes one.
    virtual void repeat(Name name, size_t count, Help help,
                        const std::function<void(size_t)>& reset,
                        const std::function<void(Schema&, size_t)>& item) = 0;
};

}  // namespace rainshot
