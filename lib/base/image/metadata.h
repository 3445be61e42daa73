#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace rainshot {

/// An SMPTE timecode.
struct Timecode {
    int hours = 0;
    int minutes = 0;
    int seconds = 0;
    int frames = 0;
    bool drop_frame = false;

    bool operator==(const Timecode&) const = default;
};

/// Something else that a file says about its picture, such as a lens or a camera's position.
struct Attribute {
    std::string name;
    std::variant<std::string, std::vector<int>, std::vector<float>, std::vector<double>> value;
    std::string type{};  ///< As OpenImageIO spells it, if it is more than text or plain numbers.

    bool operator==(const Attribute&) const = default;
};

/// What a plate says about one of its frames, for the files that are made from it.
struct Metadata {
    std::optional<Timecode> timecode{};
    std::string reel{};
    /// A stored pixel's width over its height, once upright. Images in memory have square pixels.
    double pixel_aspect = 1;
    /// The upright size that the plate is stored at; 0 if unknown.
    int stored_width = 0;
    int stored_height = 0;
    std::vector<Attribute> attributes{};

    bool operator==(const Metadata&) const = default;
};

}  // namespace rainshot
