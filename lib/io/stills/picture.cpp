#include "io/stills/picture.h"

#include <algorithm>

#include "io/stills/picture_file.h"
#include "io/stills/row_decoder.h"

namespace rainshot {
namespace {

/// The part of the data window that lies inside the picture.
PixelWindow visible_part(const PictureLayout& layout) {
    const PixelWindow& data = layout.data;
    const int left = std::clamp<int64_t>(data.x, 0, layout.width);
    const int right = std::clamp<int64_t>(data.x + data.width, 0, layout.width);
    const int top = std::clamp<int64_t>(data.y, 0, layout.height);
    const int bottom = std::clamp<int64_t>(data.y + data.height, 0, layout.height);
    if (left == right || top == bottom) return {};
    return {left, top, right - left, bottom - top};
}

/// Surrounds the visible part with zeros.
void fill_out(Plane& part, const PixelWindow& visible, const PictureLayout& layout) {
    if (visible.width == layout.width && visible.height == layout.height) return;
    Plane whole(layout.width, layout.height);
    for (int y = 0; y < visible.height; ++y) {
        std::copy_n(part.row(y), visible.width,
                    whole.row(static_cast<int>(visible.y) + y) + visible.x);
    }
    part = std::move(whole);
}

bool all_zero(const Plane& plane) {
    for (int y = 0; y < plane.height(); ++y) {
        if (std::count(plane.row(y), plane.row(y) + plane.width(), 0.0F) < plane.width())
            return false;
    }
    return true;
}

Picture decoded(const PictureFile& file, const ColourSpace& space) {
    const PictureLayout& layout = file.layout();
    const PixelWindow visible = visible_part(layout);
    Image image = Image::unfilled(visible.width, visible.height);
    Plane alpha = layout.alpha ? Plane::unfilled(visible.width, visible.height) : Plane();

    const RowDecoder decode(layout, space);
    file.read_rows([&](int stored_y, const void* samples) {
        const int64_t y = layout.data.y + stored_y - visible.y;
        if (y < 0 || y >= visible.height) return;
        const auto row_of = [&](Plane& plane) { return plane.row(static_cast<int>(y)); };
        const std::array rgb{row_of(image[0]), row_of(image[1]), row_of(image[2])};
        decode(static_cast<const std::byte*>(samples) +
                   (visible.x - layout.data.x) * layout.pixel_bytes(),
               visible.width, rgb, layout.alpha ? row_of(alpha) : nullptr);
    });
    if (layout.alpha_may_be_padding && all_zero(alpha)) alpha = {};
    // RowDecoder unpremultiplies integer samples, so only floats can still be premultiplied.
    const bool straight = !alpha.empty() && !(layout.floats() && layout.premultiplied);
    if (straight || !space.is_curves_alone())
        finish_colour(image, space, straight ? &alpha : nullptr);

    for (Plane& plane : image.channels) fill_out(plane, visible, layout);
    if (!alpha.empty()) fill_out(alpha, visible, layout);
    const bool stores_light = layout.floats() && !space.curve(0);
    return as_shown({.image = std::move(image),
                     .hdr = stores_light || space.hdr,
                     .alpha = std::move(alpha),
                     .panorama = file.tags().lat_long,
                     .metadata = file.tags().metadata},
                    layout.presentation);
}

}  // namespace

Picture read_picture(const std::filesystem::path& file, const std::optional<ColourSpace>& space) {
    const PictureFile open(file);
    return decoded(open, space ? *space : open.colour_space());
}

Frame read_frame(const std::filesystem::path& file, int number) {
    const PictureFile open(file);
    Picture picture = decoded(open, open.colour_space());
    return {.number = number,
            .colour = std::move(picture.image),
            .alpha = std::move(picture.alpha),
            .roll_off = open.tags().roll_off.value_or(picture.hdr),
            .metadata = std::move(picture.metadata)};
}

}  // namespace rainshot
