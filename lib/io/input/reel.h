#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "base/core/frame_rate.h"
#include "base/image/image.h"
#include "io/color/colour_space.h"

namespace rainshot {

/// What a movie or a sequence says of itself.
struct Clip {
    std::array<int, 2> size{};      ///< Upright, in square pixels.
    std::optional<FrameRate> rate;  ///< Of the frame numbers. A sequence may record none.
    int first = 1;
    int last = 1;
    bool movie = false;
    bool sound = false;
};

/// The pictures of one kind of footage, indexed from 0. Thread-safe.
class Reel {
public:
    virtual ~Reel() = default;

    /// None for a still.
    virtual std::optional<Clip> clip() const = 0;
    virtual std::vector<std::filesystem::path> files() const = 0;
    /// The picture shown `offset` frames into the clip.
    virtual int index_at(int offset) const = 0;
    /// Throws an Error that names the file.
    virtual Picture read(int index) const = 0;
};

}  // namespace rainshot
