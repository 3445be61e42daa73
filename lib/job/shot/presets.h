#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace rainshot {

enum class Preset : uint8_t { drizzle, steady, downpour, fogged, train, skylight };
inline constexpr std::array<std::string_view, 6> preset_names = {"drizzle", "steady", "downpour",
                                                                 "fogged",  "train",  "skylight"};

/// The keys that a preset sets, as YAML.
std::string_view keys_of(Preset preset);

}  // namespace rainshot
