#pragma once

#include "base/core/file_signature.h"
#include "base/core/frame_list.h"
#include "base/image/picture_source.h"
#include "io/color/ocio.h"
#include "io/input/footage_settings.h"
#include "io/input/reel.h"

namespace rainshot {

/// The space that `settings` name, if they name one. Throws Error.
std::optional<ColourSpace> colour_override(const FootageSettings& settings,
                                           const OcioSettings& ocio);

/// Whether `image` names anything that could be footage: a file, a folder or a pattern.
bool names_footage(const std::filesystem::path& image);

/// Pictures by frame number, from a still, a numbered sequence or a movie. Thread-safe.
/// Every fault is an Error that names the file.
class Footage final : public PictureSource {
public:
    /// `space` overrides what the files declare. A movie keeps its speed at any `rate`, which is
    /// that of the frame numbers; none means its own.
    explicit Footage(const FootageSettings& settings, std::optional<ColourSpace> space = {},
                     std::optional<FrameRate> rate = {});

    /// None for a still.
    const std::optional<Clip>& clip() const { return clip_; }
    const std::vector<SignedFile>& files() const { return files_; }
    /// Of the colour space that overrides the files' own, if one does.
    const std::string& space_identity() const { return space_identity_; }

    /// Refuses at once, naming them, any of `frames` that it has no picture for.
    void require(const FrameList& frames) const;
    uint64_t identity(int frame) const override;
    /// Which of `files` holds the frame's picture.
    size_t file_index(int frame) const { return clip_ && !clip_->movie ? index_of(frame) : 0; }

    std::array<int, 2> span() const override {
        return clip_ ? std::array{clip_->first, clip_->last} : PictureSource::span();
    }
    std::array<int, 2> size() const override;
    Picture picture(int frame) const override;

private:
    int index_of(int frame) const;

    FootageSettings settings_;
    std::string space_identity_;
    std::unique_ptr<Reel> reel_;
    std::optional<Clip> clip_;
    std::vector<SignedFile> files_;
};

}  // namespace rainshot
