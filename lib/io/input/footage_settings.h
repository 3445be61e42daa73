#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace rainshot {

class Schema;

enum class RunOut : uint8_t { error, hold, loop };

struct FootageSettings {
    std::filesystem::path image;
    int first_frame = 1;
    RunOut run_out = RunOut::error;
    std::string colour_space;

    /// The file that `colour_space` names. Empty if it is only a name.
    std::filesystem::path lut() const;
};

void describe(Schema& schema, FootageSettings& footage);

}  // namespace rainshot
