#pragma once

#include <cstdint>
#include <memory>

#include "base/image/image.h"

namespace rainshot {

/// Pictures by frame number: footage in files, or a picture in memory. It is thread-safe.
class PictureSource {
public:
    virtual ~PictureSource() = default;

    /// Two frames with the same identity show the same picture, even in different sources.
    virtual uint64_t identity(int frame) const = 0;
    /// The first and the last frame between which the picture may change.
    virtual std::array<int, 2> span() const { return {1, 1}; }
    /// The width and height of every picture. Throws Error.
    virtual std::array<int, 2> size() const = 0;
    /// Quickest in ascending order. Throws Error.
    virtual Picture picture(int frame) const = 0;
};

/// The same picture in every frame.
std::shared_ptr<const PictureSource> still_of(Picture picture);

/// A frame of a source as an input of a cache, which need not read it to compare it.
struct SourceFrame {
    std::shared_ptr<const PictureSource> source;
    int frame = 1;

    Picture read() const { return source->picture(frame); }
    bool operator==(const SourceFrame& other) const {
        return source->identity(frame) == other.source->identity(other.frame);
    }
};

}  // namespace rainshot
