#include "io/formats/footage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/core/error.h"
#include "base/core/file_signature.h"
#include "base/core/random.h"
#include "base/core/text.h"
#include "base/core/units.h"
#include "io/color/standard_spaces.h"
#include "io/files/digest.h"
#include "io/files/frame_pattern.h"
#include "io/movies/movie_reel.h"
#include "io/stills/animated_webp.h"
#include "io/stills/picture_file.h"
#include "io/stills/picture_reel.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

bool exceeds_white(const RowTransform& convert) {
    std::array white{1.0F, 1.0F, 1.0F};
    convert({white.data(), &white[1], &white[2]}, 1);
    return white[1] > 1.05F;
}

ColourSpace space_in_config(const Ocio& config, const std::string& name) {
    ColourSpace space = colour_space_of({});
    space.convert = config.to_linear(name);
    space.identity = config.identity_of_space(name);
    space.hdr = exceeds_white(space.convert);
    return space;
}

/// A table does not say what it gives. A camera maker's gives display values, which end at white.
ColourSpace space_in_table(const fs::path& file) {
    ColourSpace space = colour_space_of({});
    space.identity = digest_of_file(file);
    space.convert = transform_in_file(file);
    space.hdr = exceeds_white(space.convert);
    if (space.hdr) return space;
    space.convert = [table = space.convert](const std::array<float*, 3>& rgb, int count) {
        table(rgb, count);
        for (float* row : rgb) std::transform(row, row + count, row, srgb_decode);
    };
    return space;
}

std::unique_ptr<Reel> open_reel(const FootageSettings& settings, std::optional<ColourSpace> space,
                                std::optional<FrameRate> rate) {
    const fs::path& image = settings.image;
    std::error_code ignored;
    if (!fs::is_regular_file(image, ignored)) return open_sequence(settings, std::move(space));
    if (is_animated_webp(image))
        return open_animated_webp(image, std::move(space), settings.first_frame, rate);
    if ((has_picture_extension(image) || has_picture_signature(image)) && !is_animation(image)) {
        return open_still(image, std::move(space));
    }
    return open_movie(image, std::move(space), settings.first_frame, rate);
}

}  // namespace

std::optional<ColourSpace> colour_override(const FootageSettings& settings,
                                           const OcioSettings& ocio) {
    const std::string& name = settings.colour_space;
    if (name.empty()) return std::nullopt;
    if (const fs::path table = settings.lut(); !table.empty()) return space_in_table(table);
    if (auto own = colour_space_named(name)) {
        own->identity = name;
        return own;
    }
    try {
        return space_in_config(Ocio(ocio), name);
    } catch (const Error& error) {
        throw Error(fmt::format("the colour space {} is none of {}, and {}", in_quotes(name),
                                fmt::join(colour_space_names(), ", "), error.what()));
    }
}

bool names_footage(const fs::path& image) {
    std::error_code ignored;
    const fs::file_status status = fs::status(image, ignored);
    if (fs::exists(status)) return fs::is_regular_file(status) || fs::is_directory(status);
    return FramePattern::find_in(image).has_value();
}

Footage::Footage(const FootageSettings& settings, std::optional<ColourSpace> space,
                 std::optional<FrameRate> rate)
    : settings_(settings),
      space_identity_(space ? space->identity : ""),
      reel_(open_reel(settings, std::move(space), rate)),
      clip_(reel_->clip()) {
    for (const fs::path& file : reel_->files()) files_.emplace_back(file);
}

void Footage::require(const FrameList& frames) const {
    if (!clip_ || settings_.run_out != RunOut::error) return;
    FrameList missing = frames;
    std::erase_if(missing,
                  [&](int frame) { return frame >= clip_->first && frame <= clip_->last; });
    if (missing.empty()) return;
    throw Error(
        {settings_.image.string()},
        fmt::format(
            "the plate has frames {}-{}, and not {}; set {}background.run_out to hold or loop",
            clip_->first, clip_->last, frame_list_text(missing),
            clip_->movie ? "background.first_frame to renumber it, or " : ""));
}

int Footage::index_of(int frame) const {
    if (!clip_) return 0;
    require({frame});
    const int count = clip_->last - clip_->first + 1;
    const int offset = frame - clip_->first;
    return reel_->index_at(settings_.run_out == RunOut::loop ? wrapped(offset, count)
                                                             : std::clamp(offset, 0, count - 1));
}

uint64_t Footage::identity(int frame) const {
    return hash_of(files_[file_index(frame)].signature, std::hash<std::string>()(space_identity_),
                   index_of(frame));
}

std::array<int, 2> Footage::size() const {
    if (clip_) return clip_->size;
    const Image still = picture(1).image;
    return {still.width(), still.height()};
}

Picture Footage::picture(int frame) const {
    Picture picture = reel_->read(index_of(frame));
    const std::array size{picture.image.width(), picture.image.height()};
    if (!clip_ || size == clip_->size) return picture;
    throw Error({files_[file_index(frame)].path.string()},
                fmt::format("frame {} is {}, but the first is {}", frame, fmt::join(size, "x"),
                            fmt::join(clip_->size, "x")));
}

}  // namespace rainshot
