#pragma once

#include "base/core/frame_list.h"
#include "io/color/ocio.h"
#include "io/input/footage_settings.h"
#include "io/input/reel.h"

namespace rainshot {

/// The space that `settings` name, if they name one. Throws Error.
std::optional<ColourSpace> colour_override(const FootageSettings& settings,
                                           const OcioSettings& ocio);

/// Whether `image` names anything that could be footage: a file, a folder or a pattern.
bool names_footage(const std::filesystem::path& image);

/// A background by frame number, be it a still, a numbered sequence or a movie. Thread-safe.
/// Every fault is an Error that names the file.
class Footage {
public:
    /// `space` overrides what the files declare. A movie keeps its speed at any `rate`, which is
    /// that of the frame numbers; none means its own.
    explicit Footage(const FootageSettings& settings, std::optional<ColourSpace> space = {},
                     std::optional<FrameRate> rate = {});

    /// None for a still.
    const std::optional<Clip>& clip() const { return clip_; }
    std::vector<std::filesystem::path> files() const { return reel_->files(); }

    /// Refuses at once, naming them, any of `frames` that it has no picture for.
    void require(const FrameList& frames) const;
    /// Equal for two frames exactly when they show the same stored picture. Footage that is opened
    /// after its files have changed gives others.
    uint64_t identity(int frame) const;
    /// Which of `files` holds the frame's picture.
    size_t file_index(int frame) const { return clip_ && !clip_->movie ? index_of(frame) : 0; }
    /// Quickest in ascending order.
    Picture picture(int frame) const;

private:
    int index_of(int frame) const;

    FootageSettings settings_;
    std::unique_ptr<Reel> reel_;
    std::optional<Clip> clip_;
    uint64_t stamp_;
};

}  // namespace rainshot
