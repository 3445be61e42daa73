#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <variant>
#include <vector>

#include "core/frame_rate.h"
#include "media/finish_picture.h"

namespace rainshot {

/// What rainshot records in the EXRs that it writes.
struct FrameNotes {
    std::optional<bool> roll_off;
    std::optional<FrameRate> rate;
};

/// A rectangle of pixels, from its top left corner.
struct Window {
    int64_t x = 0;
    int64_t y = 0;
    int width = 0;
    int height = 0;
};

/// The samples of a picture file as they are stored, and what the file says about them.
struct StoredPicture {
    /// Interleaved, covering `data`.
    std::variant<std::vector<uint8_t>, std::vector<uint16_t>, std::vector<float>> samples;
    int channels = 0;
    std::array<int, 3> rgb{};  ///< Places in a pixel; all the same for grey.
    std::optional<int> alpha;
    bool premultiplied = false;  ///< In the stored values, whether or not they are linear.

    int width = 0;
    int height = 0;
    Window data;  ///< An EXR may store more or less than the whole picture.
    Presentation presentation;
    ColourSpace colour_space;
    FrameNotes notes;
};

/// Each throws an Error that names the file. `space` overrides what the file declares.
StoredPicture read_stored_picture(const std::filesystem::path& file,
                                  const std::optional<ColourSpace>& space = {});
std::array<int, 2> read_shown_size(const std::filesystem::path& file);
FrameNotes read_frame_notes(const std::filesystem::path& file);

/// Whether the extension is that of a format that we read.
bool has_picture_extension(const std::filesystem::path& file);
/// Whether the contents begin as such a format does.
bool has_picture_signature(const std::filesystem::path& file);

}  // namespace rainshot
