#include "io/stills/picture_file.h"

#include <fmt/format.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <thread>

#include "base/core/error.h"
#include "base/core/text.h"
#include "io/stills/exr_channels.h"
#include "io/stills/image_library.h"
#include "io/stills/jpeg_bytes.h"
#include "io/stills/png_file.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

/// Left to choose, OpenImageIO would also try readers that fetch URLs and open other files.
constexpr std::array readers{"openexr", "png", "jpeg", "tiff", "webp", "hdr"};
constexpr auto extensions = std::to_array<std::string_view>(
    {".exr", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".hdr"});

using Input = std::unique_ptr<OIIO::ImageInput>;

[[noreturn]] void fail_as_damaged(const OIIO::ImageInput& input) {
    const std::string report = input.geterror();
    throw Error(
        fmt::format("the picture is damaged or cut short ({})", trim(split(report, '\n').front())));
}

/// Null if no reader knows the file.
Input reader_for(const fs::path& file) {
    if (::access(file.c_str(), R_OK) != 0) {
        throw Error("cannot read: " + std::generic_category().message(errno));
    }
    if (!fs::is_regular_file(file)) throw Error("cannot read: it is not an ordinary file");

    keep_image_library_on_calling_thread();
    for (const char* reader : readers) {
        auto input = OIIO::ImageInput::create(reader);
        if (input && input->valid_file(fs::absolute(file).string())) return input;
    }
    return nullptr;
}

bool is(const OIIO::ImageInput& input, std::string_view format) {
    return input.format_name() == format;
}

void open_file(OIIO::ImageInput& input, const fs::path& file) {
    OIIO::ImageSpec request;
    // OpenImageIO would otherwise premultiply the display values, not the linear light.
    request.attribute("oiio:UnassociatedAlpha", 1);
    OIIO::ImageSpec spec;
    if (!input.open(fs::absolute(file).string(), spec, request)) fail_as_damaged(input);
}

void choose_geometry(const OIIO::ImageInput& input, PictureLayout& layout) {
    const OIIO::ImageSpec& spec = input.spec();
    if (spec.deep || spec.depth > 1) throw Error("deep and volume images are not flat pictures");
    layout.width = spec.width;
    layout.height = spec.height;
    layout.data = {0, 0, spec.width, spec.height};
    if (is(input, "openexr")) {
        layout.width = spec.full_width;
        layout.height = spec.full_height;
        layout.data.x = int64_t{spec.x} - spec.full_x;
        layout.data.y = int64_t{spec.y} - spec.full_y;
        // In other formats the ratio comes from a resolution for printing, which viewers ignore.
        layout.presentation.pixel_aspect = spec.get_float_attribute("PixelAspectRatio", 1);
    }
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
        if (spec.alpha_channel > layout.rgb[2]) layout.alpha = spec.alpha_channel;
        layout.premultiplied =
            !is(input, "png") && spec.get_int_attribute("oiio:UnassociatedAlpha") == 0;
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

}  // namespace

struct PictureFile::Open {
    fs::path file;
    std::optional<JpegBytes> jpeg;
    std::optional<OIIO::Filesystem::IOMemReader> jpeg_reader;
    std::optional<PngFile> png;
    Input input;
    PictureLayout layout;
    int first_channel = 0;

    explicit Open(fs::path path) : file(std::move(path)), input(reader_for(file)) {
        if (!input) throw Error("not a readable EXR, HDR, PNG, JPEG, TIFF or WebP picture");
        if (is(*input, "png")) png.emplace(file);
        if (is(*input, "jpeg")) {
            std::string& bytes = jpeg.emplace(file).bytes();
            input->set_ioproxy(&jpeg_reader.emplace(bytes.data(), bytes.size()));
        }
        open_file(*input, file);
        choose_geometry(*input, layout);
        first_channel = choose_channels(*input, layout);
        layout.type = sample_type(input->spec(), first_channel, layout.channels);
    }

    ColourSpace colour_space() const {
        const OIIO::ImageSpec& spec = input->spec();
        if (const auto coded = png ? png->coded_space() : std::nullopt) return *coded;
        if (const auto* profile = spec.find_attribute("ICCProfile")) {
            return colour_space_of_profile(
                {static_cast<const uint8_t*>(profile->data()), profile->type().size()});
        }
        if (png) return png->described_space();
        if (jpeg) return jpeg->exif_space().value_or(ColourSpace());
        if (!layout.floats()) return {};
        Chromaticities xy{};
        const OIIO::TypeDesc eight_floats(OIIO::TypeDesc::FLOAT, xy.size());
        const bool declared = spec.getattribute("chromaticities", eight_floats, xy.data());
        return colour_space_of({}, declared ? std::optional(xy) : std::nullopt);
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
                    ? from.read_tiles(0, 0, spec.x, spec.x + spec.width, y, y + rows, spec.z,
                                      spec.z + 1, first_channel, end_channel, format, strip.data())
                    : from.read_scanlines(0, 0, y, y + rows, spec.z, first_channel, end_channel,
                                          format, strip.data());
            // A JPEG or TIFF that is cut short reads "successfully", with an error left behind.
            if (!read || from.has_error()) fail_as_damaged(from);
            for (int row = 0; row < rows; ++row) take(top + row, &strip[row * layout.row_bytes()]);
        }
    }

    Input opened_again() const {
        Input again = OIIO::ImageInput::create(input->format_name());
        open_file(*again, file);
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

FrameMetadata PictureFile::metadata() const {
    const OIIO::ImageSpec& spec = open_->input->spec();
    FrameMetadata metadata;
    int roll_off = 0;
    if (spec.getattribute(roll_off_attribute, OIIO::TypeInt, &roll_off)) {
        metadata.roll_off = roll_off != 0;
    }
    std::array<int, 2> rate{};
    if (spec.getattribute(rate_attribute, OIIO::TypeRational, rate.data()) && rate[0] > 0 &&
        rate[1] > 0) {
        metadata.rate = {rate[0], rate[1]};
    }
    return metadata;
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
    return std::ranges::count(extensions, lower_case(file.extension().string())) > 0;
}

}  // namespace rainshot
