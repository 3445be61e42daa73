#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "base/core/frame_rate.h"
#include "io/stills/picture_layout.h"

namespace rainshot {

/// What a file says of itself, besides its layout and colour.
struct PictureTags {
    std::optional<bool> roll_off;  ///< Only our own EXRs say.
    std::optional<FrameRate> rate;
    bool lat_long = false;
    Metadata metadata;
};

/// An open picture file: its samples as they are stored, and what it says about them. Every fault
/// is an Error that names it.
class PictureFile {
public:
    explicit PictureFile(const std::filesystem::path& file);
    ~PictureFile();

    const PictureLayout& layout() const;
    /// Upright and in square pixels.
    std::array<int, 2> shown_size() const;
    ColourSpace colour_space() const;
    const PictureTags& tags() const;

    /// Call it once.
    void read_rows(const TakeRow& take) const;

private:
    struct Open;
    std::unique_ptr<const Open> open_;
};

/// Whether the extension is that of a format that we read.
bool has_picture_extension(const std::filesystem::path& file);
/// Whether the contents begin as such a format does.
bool has_picture_signature(const std::filesystem::path& file);

}  // namespace rainshot
