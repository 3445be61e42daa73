#pragma once

#include <filesystem>
#include <memory>

#include "core/frame_list.h"
#include "core/frame_rate.h"
#include "image/frame.h"
#include "media/output_settings.h"

namespace rainshot {

/// Takes frames in ascending order. Destroying it before `finish` leaves no partial file.
class FrameSink {
public:
    virtual ~FrameSink() = default;
    virtual void write(const Frame& frame) = 0;
    virtual void finish() = 0;
    /// False if `write` may be called for any frames at once.
    virtual bool ordered() const = 0;
};

/// What a sink is about to be given.
struct Delivery {
    int width = 0;
    int height = 0;
    FrameRate rate;
    FrameList frames;
    int threads = 1;
    std::vector<std::filesystem::path> inputs;  ///< Files that must not be overwritten.
};

/// What a file needs from each frame.
enum class Content : uint8_t { pixels, drops };

/// By the extension of `path`. Throws Error for one that we do not write.
Content content_of(const std::filesystem::path& path);

/// Picks the writer by extension, and refuses at once whatever could not be delivered.
std::unique_ptr<FrameSink> open_sink(const std::filesystem::path& path, const Delivery& delivery,
                                     const OutputSettings& settings);

}  // namespace rainshot
