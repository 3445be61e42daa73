#include "job/commands/contact_sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/image/transfer.h"
#include "io/color/rgb.h"
#include "io/formats/open_sink.h"
#include "io/output/output_layer.h"
#include "io/stills/lettering.h"

namespace rainshot {
namespace {

constexpr int gap = 4;
constexpr float paper = 0.01F;
constexpr float ink = 0.5F;

/// `region` of `from` goes to (x, y) of `to`.
void paste(const Plane& from, const Crop& region, Plane& to, int x, int y) {
    for (int row = 0; row < region.height; ++row) {
        std::copy_n(from.row(region.y + row) + region.x, region.width, to.row(y + row) + x);
    }
}

void cut_down(Plane& plane, const Crop& region) {
    if (plane.empty()) return;
    Plane part(region.width, region.height);
    paste(plane, region, part, 0, 0);
    plane = std::move(part);
}

Crop region_of(const Shot& shot, const std::optional<Crop>& crop, double scale) {
    const auto [width, height] = shot.resolution;
    const Crop whole = crop.value_or(Crop{0, 0, width, height});
    if (whole.x + whole.width > width || whole.y + whole.height > height) {
        throw Error({"--crop"}, fmt::format("the region reaches beyond the frame, which is {}x{}",
                                            width, height));
    }
    const int right = scaled_size(whole.x + whole.width, scale);
    const int bottom = scaled_size(whole.y + whole.height, scale);
    const int x = std::min(static_cast<int>(std::lround(whole.x * scale)), right - 1);
    const int y = std::min(static_cast<int>(std::lround(whole.y * scale)), bottom - 1);
    return {x, y, right - x, bottom - y};
}

RenderJob only_for(const Crop& region, RenderJob job) {
    job.region = Box{{region.x, region.y}, {region.x + region.width, region.y + region.height}};
    return job;
}

void write_crop(const OpenShot& open, const Crop& region, const RenderJob& job, Stats& stats,
                Progress& progress) {
    const auto make = [&](Frame& part) {
        render_each(open, only_for(region, job), stats, progress,
                    [&](const Frame& frame) { part = frame; });
        for (Plane& plane : part.colour.channels) cut_down(plane, region);
        for (PassImage& pass : part.passes) {
            for (Plane& plane : pass.planes) cut_down(plane, region);
        }
        part.tile_hashes.clear();
    };
    write_picture(open, job, {region.width, region.height}, make, stats);
}

/// The light that the plain sRGB curve shows as `layer` shows the frame.
Image displayed(const Frame& frame, const OutputLayer& layer) {
    const auto values = to_rgb16(layer.rgba(frame).over_black(), layer.display_transform(frame));
    Image image = Image::unfilled(frame.colour.width(), frame.colour.height());
    for (int c = 0; c < 3; ++c) {
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x)
                image[c].at(x, y) = srgb_decode(values.at(x, y, c) / 65535.0F);
        }
    }
    return image;
}

void write_label(const std::string& text, const Crop& place, Image& sheet) {
    const Plane letters = lettering(text, place.width, place.height);
    for (Plane& plane : sheet.channels) {
        for (int y = 0; y < place.height; ++y) {
            for (int x = 0; x < place.width; ++x)
                plane.at(place.x + x, place.y + y) += ink * letters.at(x, y);
        }
    }
}

}  // namespace

void write_preview(std::span<const Variant> variants, const std::optional<Crop>& crop,
                   RenderJob job, Stats& stats, Progress& progress) {
    const OpenShot& first = variants.front().open;
    const auto count = static_cast<int64_t>(variants.size() * job.frames.size());
    if (count == 1)
        return write_crop(first, region_of(first.shot, crop, job.scale), job, stats, progress);
    if (count > most_sheet_cells) {
        throw Error(fmt::format("a contact sheet holds up to {} pictures, not {}", most_sheet_cells,
                                count));
    }
    const auto is_table = [](const auto& path) { return content_of(path) == Content::drops; };
    if (std::ranges::any_of(job.outputs, is_table) ||
        !first.shot.output.separate_passes().empty()) {
        throw Error("a contact sheet has no drop table and no passes");
    }

    const bool by_frame = job.frames.size() > 1;
    const int columns = by_frame && variants.size() > 1
                            ? static_cast<int>(job.frames.size())
                            : static_cast<int>(std::ceil(std::sqrt(count)));
    const int rows = static_cast<int>(count + columns - 1) / columns;
    if (!crop) job.scale /= std::max(columns, rows);
    int width = 0;
    int height = 0;
    for (const Variant& variant : variants) {
        const Crop region = region_of(variant.open.shot, crop, job.scale);
        width = std::max(width, region.width);
        height = std::max(height, region.height);
    }
    const int label_height = std::clamp(width / 20, 16, 48);
    const std::array size{columns * (width + gap) + gap, rows * (height + label_height) + gap};

    const auto make = [&](Frame& sheet, bool as_displayed) {
        sheet.colour = Image(size[0], size[1], paper);
        int cell = 0;
        for (const Variant& variant : variants) {
            const Shot& shot = variant.open.shot;
            const Crop region = region_of(shot, crop, job.scale);
            const OutputLayer picture{{}, shot.output, named_view(shot.color)};
            render_each(
                variant.open, only_for(region, job), stats, progress, [&](const Frame& frame) {
                    const int x = gap + cell % columns * (width + gap);
                    const int y = gap + cell / columns * (height + label_height);
                    ++cell;
                    const Image shown = as_displayed ? displayed(frame, picture) : frame.colour;
                    for (int c = 0; c < 3; ++c) paste(shown[c], region, sheet.colour[c], x, y);
                    const std::string when =
                        by_frame ? fmt::format("frame {}  ", frame.number) : "";
                    write_label(when + variant.label, {x, y + height, width, label_height},
                                sheet.colour);
                    sheet.roll_off = sheet.roll_off || frame.roll_off;
                });
        }
    };
    // Each cell has been through its own view already, so the sheet must add none.
    OpenShot plain = first;
    plain.shot.passes.clear();
    plain.shot.color.display = plain.shot.color.view = "";
    plain.shot.output.highlights = Highlights::clip;
    for (const bool as_displayed : {true, false}) {
        RenderJob part = job;
        std::erase_if(part.outputs,
                      [&](const auto& path) { return holds_scene_light(path) == as_displayed; });
        if (part.outputs.empty()) continue;
        write_picture(plain, part, size, [&](Frame& sheet) { make(sheet, as_displayed); }, stats);
    }
}

}  // namespace rainshot
