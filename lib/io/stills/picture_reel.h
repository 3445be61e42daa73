#pragma once

#include "io/input/footage_settings.h"
#include "io/input/reel.h"

namespace rainshot {

// In both, `space` overrides what the files declare.
std::unique_ptr<Reel> open_still(const std::filesystem::path& file,
                                 std::optional<ColourSpace> space);
std::unique_ptr<Reel> open_sequence(const FootageSettings& settings,
                                    std::optional<ColourSpace> space);

}  // namespace rainshot
