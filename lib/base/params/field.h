#pragma once

#include <array>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/params/node.h"
#include "base/params/schema.h"
#include "base/params/spelling.h"

namespace rainshot {

/// A node under its full name. Each conversion throws a located Error that says what would do.
class YamlField {
public:
    YamlField(const YamlNode& node, std::string key_path)
        : node_(&node), key_path_(std::move(key_path)) {}

    const YamlNode& node() const { return *node_; }
    const std::string& key_path() const { return key_path_; }
    YamlField child(const YamlNode& child) const {
        return {child, join_key_path(key_path_, child.key)};
    }

    bool flag() const;
    int integer(const Range& range) const;
    std::array<int, 2> integers(const Range& range) const;
    double number(const Range& range) const;
    void numbers(std::span<double> values, const Range& range) const;
    Curve curve(const Range& range) const;
    void curves(std::span<Curve> values, const Range& range) const;
    CornerCurves corners(const Range& range) const;
    int choice(spelling::Words names) const;
    std::filesystem::path path() const;
    FrameList frames() const;
    FrameRate rate() const;

    /// An error reads "must be" and then `expected`.
    const std::string& text(std::string_view expected) const;
    /// The items of a list. An error reads "must be" and then `expected`.
    std::vector<YamlField> items(std::string_view expected) const;
    /// The items of a list, or else the field itself.
    std::vector<YamlField> one_or_several() const;
    /// Throws unless the field holds keys, or nothing.
    void expect_section() const;

private:
    struct Keyframe;

    std::vector<YamlField> exactly(size_t count, const Range& range) const;
    std::vector<YamlField> four_points() const;
    std::vector<Keyframe> keyframes() const;
    Error fault(std::string_view complaint) const;
    Error mismatch(std::string_view expected) const;

    const YamlNode* node_;
    std::string key_path_;
};

}  // namespace rainshot
