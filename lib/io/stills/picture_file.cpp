#include "io/stills/picture_file.h"

#include <fmt/format.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "base/core/error.h"
#include "base/core/text.h"
#include "io/color/standard_spaces.h"
#include "io/stills/attributes.h"
#include "io/stills/container_tags.h"
#include "io/stills/dpx_bytes.h"
#include "io/stills/exr_channels.h"
#include "io/stills/image_library.h"
#include "io/stills/jpeg_bytes.h"
#include "io/stills/picture_readers.h"
#include "io/stills/png_file.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

/// These formats define alpha as straight, and their readers do not say so.
constexpr auto straight_formats = std::to_array<std::string_view>(
    {"bmp", "dds", "dpx", "gif", "ico", "jpeg2000", "png", "psd", "sgi"});

/// Moves to the part of an EXR that holds the main layer.
void choose_part(OIIO::ImageInput& input) {
    std::vector<ExrPart> parts;
    const int count = input.spec().get_int_attribute("oiio:subimages", 1);
    if (count < 2) return;
    for (int part = 0; part < count; ++part) {
        const OIIO::ImageSpec spec = input.spec(part, 0);
        parts.push_back({spec.get_string_attribute("name"),
                         spec.deep ? std::vector<std::string>() : spec.channelnames});
    }
    static_cast<void>(input.geterror());  // A part that we do not use need not be readable.
    if (!input.seek_subimage(main_part(parts), 0)) fail_to_read(input);
}

void choose_geometry(const OIIO::ImageInput& input, const OIIO::ImageSpec& spec,
                     PictureLayout& layout) {
    if (spec.get_string_attribute("textureformat") == "CubeFace Environment") {
        throw Error(
            "cannot use a cube map; convert it to a lat-long panorama, as `exrenvmap -l` does");
    }
    if (spec.deep || spec.depth > 1) throw Error("deep and volume images are not flat pictures");
    layout.width = spec.width;
    layout.height = spec.height;
    layout.data = {0, 0, spec.width, spec.height};
    if (is(input, "openexr")) {
        layout.width = spec.full_width;
        layout.height = spec.full_height;
        layout.data.x = int64_t{spec.x} - spec.full_x;
        layout.data.y = int64_t{spec.y} - spec.full_y;
    }
    // In other formats the ratio comes from a resolution for printing, which viewers ignore.
    const float aspect = spec.get_float_attribute("PixelAspectRatio", 1);
    if (is(input, "openexr") || (is(input, "dpx") && std::isnormal(aspect)))
        layout.presentation.pixel_aspect = aspect;
    layout.presentation.orientation = spec.get_int_attribute("Orientation", 1);
    layout.presentation.shown_size(layout.width, layout.height);  // Refuses before allocating.
    check_picture_size(spec.width, spec.height);
}

/// Only the span of channels that the picture uses is read. Returns the first of them.
int choose_channels(const OIIO::ImageInput& input, PictureLayout& layout) {
    const OIIO::ImageSpec& spec = input.spec();
    if (is(input, "openexr")) {
        layout.rgb = rgb_by_name(spec.channelnames);
        layout.alpha = alpha_beside(layout.rgb[0], spec.channelnames);
        layout.premultiplied = true;
    } else {
        layout.rgb = spec.nchannels < 3 ? std::array{0, 0, 0} : std::array{0, 1, 2};
        // The reader of GIFs numbers its alpha from one.
        const int alpha = std::min(spec.alpha_channel, spec.nchannels - 1);
        if (alpha > layout.rgb[2]) layout.alpha = alpha;
        layout.alpha_may_be_padding = is(input, "bmp");
        layout.premultiplied = !std::ranges::contains(straight_formats, input.format_name()) &&
                               spec.get_int_attribute("oiio:UnassociatedAlpha") == 0;
    }
    const auto [red, green, blue] = layout.rgb;
    const auto [first, last] = std::minmax({red, green, blue, layout.alpha.value_or(red)});
    layout.channels = last + 1 - first;
    for (int& channel : layout.rgb) channel -= first;
    if (layout.alpha) *layout.alpha -= first;
    return first;
}

SampleType sample_type(const OIIO::ImageSpec& spec, int first_channel, int channels) {
    // OpenImageIO 2.4 would read them as zeros.
    if (spec.format == OIIO::TypeDesc::DOUBLE && spec.tile_height > 0)
        throw Error("cannot read tiles of 64-bit floats; convert the picture to 32 bits");
    if (spec.format == OIIO::TypeUInt8) return SampleType::uint8;
    if (!spec.format.is_floating_point()) return SampleType::uint16;
    for (int c = first_channel; c < first_channel + channels; ++c) {
        if (spec.channelformat(c) != OIIO::TypeHalf) return SampleType::float32;
    }
    return SampleType::float16;
}

ColourSpace space_of_floats(const OIIO::ImageSpec& spec) {
    if (spec.get_int_attribute("acesImageContainerFlag") == 1)
        return colour_space_named("aces2065_1").value_or(ColourSpace());
    const std::string id = spec.get_string_attribute(interop_attribute, "unknown");
    if (const auto named = colour_space_of_interop_id(id)) return *named;
    Chromaticities xy{};
    if (spec.getattribute("chromaticities", chromaticities_type, xy.data()))
        return colour_space_of({}, xy);
    if (id.empty() || id == "unknown" || id == "data") return colour_space_of({});
    throw Error(
        fmt::format("cannot convert from the colour space {}; name it in "
                    "background.color_space, with an OpenColorIO config that has it",
                    in_quotes(id)));
}

/// Of a DPX or a Cineon file.
ColourSpace space_of_film(const OIIO::ImageSpec& spec, bool cineon) {
    const std::string transfer = spec.get_string_attribute("dpx:Transfer");
    if (cineon || transfer == "Printing density" || transfer == "Logarithmic")
        return colour_space_named("cineon").value_or(ColourSpace());
    return transfer == "Linear" && !written_by_ffmpeg(spec) ? colour_space_of({}) : ColourSpace();
}

}  // namespace

struct PictureFile::Open {
    fs::path file;
    std::optional<JpegBytes> jpeg;
    std::optional<std::string> dpx;
    std::optional<OIIO::Filesystem::IOMemReader> memory;
    std::optional<PngFile> png;
    Input input;
    OIIO::ImageSpec header;  ///< The reader's, and what the reader leaves out.
    PictureLayout layout;
    PictureTags tags;
    int part = 0;
    int first_channel = 0;

    explicit Open(fs::path path) : file(std::move(path)), input(reader_for(file)) {
        if (!input) throw Error("not a picture in any format that can be read");
        if (is(*input, "png")) png.emplace(file);
        if (is(*input, "jpeg")) {
            std::string& bytes = jpeg.emplace(file).bytes();
            input->set_ioproxy(&memory.emplace(bytes.data(), bytes.size()));
        }
        if (is(*input, "dpx")) dpx = dpx_without_padding(file);
        if (dpx) input->set_ioproxy(&memory.emplace(dpx->data(), dpx->size()));
        open_file(input, file);
        if (is(*input, "openexr")) choose_part(*input);
        part = input->current_subimage();
        header = input->spec();
        if (is(*input, "webp")) add_webp_tags(file, header);
        if (is(*input, "heif")) add_heif_tags(file, header);
        if (png) add_exif(png->exif(), header);
        choose_geometry(*input, header, layout);
        tags = tags_in(header, is(*input, "openexr"));
        layout.presentation.record(layout.width, layout.height, tags.metadata);
        first_channel = choose_channels(*input, layout);
        layout.type = sample_type(input->spec(), first_channel, layout.channels);
    }

    ColourSpace colour_space() const {
        const OIIO::ImageSpec& spec = header;
        if (const auto coded = png ? png->coded_space() : std::nullopt) return *coded;
        if (const auto* profile = spec.find_attribute("ICCProfile")) {
            return colour_space_of_profile(
                {static_cast<const uint8_t*>(profile->data()), profile->type().size()});
        }
        if (png) return png->described_space();
        if (jpeg) return jpeg->exif_space().value_or(ColourSpace());
        if (std::array<int, 2> codes{}; spec.getattribute(codes_attribute, codes_type, &codes))
            return colour_space_of_codes(codes[0], codes[1]);
        if (layout.floats()) return space_of_floats(spec);
        if (is(*input, "dpx") || is(*input, "cineon"))
            return space_of_film(spec, is(*input, "cineon"));
        return {};
    }

    /// The rows to read at once: few enough to stay in the CPU cache, but whole tiles or strips of
    /// the file, since OpenImageIO 2.4 reads part of a strip of doubles as zeros.
    int strip_rows() const {
        constexpr int enough = 16;
        const OIIO::ImageSpec& spec = input->spec();
        const int stored = spec.tile_height > 0
                               ? spec.tile_height
                               : spec.get_int_attribute("tiff:RowsPerStrip", enough);
        const int unit = stored > 0 ? std::min(stored, spec.height) : spec.height;
        return unit * std::max(1, enough / unit);
    }

    /// `top` must be the first row of a strip.
    void read_strips(OIIO::ImageInput& from, int top, int bottom, const TakeRow& take) const {
        // In the order of SampleType. Halves are as stored, which skips a slow conversion.
        static constexpr std::array formats{OIIO::TypeUInt8, OIIO::TypeUInt16, OIIO::TypeUnknown,
                                            OIIO::TypeFloat};
        const OIIO::TypeDesc& format = formats.at(static_cast<size_t>(layout.type));
        const OIIO::ImageSpec& spec = from.spec();
        const size_t strip_bytes = layout.row_bytes() * strip_rows();
        if (strip_bytes > size_t{1} << 32U)
            throw Error("the picture has too many channels for its size");
        std::vector<std::byte> strip(strip_bytes);
        const int end_channel = first_channel + layout.channels;
        for (; top < bottom; top += strip_rows()) {
            const int rows = std::min(strip_rows(), bottom - top);
            const int y = spec.y + top;
            const bool read =
                spec.tile_height > 0
                    ? from.read_tiles(part, 0, spec.x, spec.x + spec.width, y, y + rows, spec.z,
                                      spec.z + 1, first_channel, end_channel, format, strip.data())
                    : from.read_scanlines(part, 0, y, y + rows, spec.z, first_channel, end_channel,
                                          format, strip.data());
            // A JPEG or TIFF that is cut short reads "successfully", with an error left behind.
            if (!read || from.has_error()) fail_to_read(from);
            for (int row = 0; row < rows; ++row) take(top + row, &strip[row * layout.row_bytes()]);
        }
    }

    Input opened_again() const {
        Input again = OIIO::ImageInput::create(input->format_name());
        open_file(again, file);
        if (!again->seek_subimage(part, 0)) fail_to_read(*again);
        const auto shape = [](const OIIO::ImageSpec& spec) {
            return std::tuple(spec.roi(), spec.tile_height, spec.format, spec.channelformats);
        };
        if (shape(again->spec()) != shape(input->spec()))
            throw Error("the picture changed while it was being read");
        return again;
    }

    /// An EXR's blocks are independent, so each thread decodes bands with a reader of its own.
    void read_bands(const TakeRow& take) const {
        constexpr int tallest_block = 256;
        const int band = std::max(1, tallest_block / strip_rows()) * strip_rows();
        const int height = layout.data.height;
        const std::thread::id owner = std::this_thread::get_id();
        tbb::enumerable_thread_specific<Input> others([&] { return opened_again(); });
        tbb::parallel_for(0, height, band, [&](int top) {
            OIIO::ImageInput& from = std::this_thread::get_id() == owner ? *input : *others.local();
            read_strips(from, top, std::min(top + band, height), take);
        });
    }
};

PictureFile::PictureFile(const fs::path& file)
    : open_(located({file.string()}, [&] { return std::make_unique<const Open>(file); })) {}

PictureFile::~PictureFile() = default;

const PictureLayout& PictureFile::layout() const {
    return open_->layout;
}

std::array<int, 2> PictureFile::shown_size() const {
    return layout().presentation.shown_size(layout().width, layout().height);
}

ColourSpace PictureFile::colour_space() const {
    return located({open_->file.string()}, [&] { return open_->colour_space(); });
}

const PictureTags& PictureFile::tags() const {
    return open_->tags;
}

void PictureFile::read_rows(const TakeRow& take) const {
    located({open_->file.string()}, [&] {
        if (is(*open_->input, "openexr")) {
            open_->read_bands(take);
        } else {
            open_->read_strips(*open_->input, 0, layout().data.height, take);
        }
    });
}

bool has_picture_signature(const fs::path& file) {
    return located({file.string()}, [&] { return reader_for(file) != nullptr; });
}

bool has_picture_extension(const fs::path& file) {
    return !format_by_extension(file).empty();
}

}  // namespace rainshot
