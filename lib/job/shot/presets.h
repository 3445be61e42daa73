#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace rainshot {

enum class Preset : uint8_t {
    drizzle,
    steady,
    downpour,
    fogged,
    train,
    skylight,
    wet,
    storm,
    windscreen,
    lens
};
inline constexpr std::array<std::string_view, 10> preset_names = {
    "drizzle",  "steady", "downpour", "fogged",     "train",
    "skylight", "wet",    "storm",    "windscreen", "lens"};

/// The keys that a preset sets, as YAML.
std::string_view keys_of(Preset preset);

}  // namespace rainshot
