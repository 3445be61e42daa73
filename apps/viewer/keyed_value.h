#pragma once

#include <set>

#include "base/params/parameter.h"

namespace rainshot {

/// The numbers of a key that takes keyframes, in the key's own unit. Each edit returns the key's
/// new value as YAML.
class KeyedValue {
public:
    /// None if the key takes no keyframes, or is omitted.
    static std::optional<KeyedValue> of(const Parameter& parameter);

    std::vector<double> at(double frame) const;
    /// Those of its keyframes.
    std::set<double> frames() const;

    /// If it has keyframes, this sets one at `frame`.
    std::string with(double frame, const std::vector<double>& numbers) const;
    /// Sets a keyframe that changes nothing at `frame`, or removes the one that is there.
    std::string with_keyframe_toggled(double frame) const;

private:
    std::string with_keyframe(double frame, const std::vector<double>& numbers) const;
    static std::string text_of(const std::vector<Curve>& curves);

    std::vector<Curve> curves_;
};

/// The key at a dotted path in a snapshot. It must be there.
const Parameter& parameter_at(const std::vector<Parameter>& parameters, std::string_view key_path);

/// The frames of every keyframe in a snapshot.
std::set<double> keyframes_in(const std::vector<Parameter>& parameters);

}  // namespace rainshot
