#include "media/stored_picture.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "core/error.h"
#include "core/text.h"
#include "media/image_library.h"
#include "media/jpeg_bytes.h"
#include "media/png_chunks.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

/// Left to choose, OpenImageIO would also try readers that fetch URLs and open other files.
constexpr std::array readers{"openexr", "png", "jpeg", "tiff", "webp", "hdr"};
constexpr auto extensions = std::to_array<std::string_view>(
    {".exr", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".hdr"});

/// The channels that lie between red, green and blue are read with them.
constexpr int64_t max_samples = int64_t{1} << 30;

[[noreturn]] void fail_as_damaged(const OIIO::ImageInput& input) {
    const std::string report = input.geterror();
    throw Error(
        fmt::format("the picture is damaged or cut short ({})", trim(split(report, '\n').front())));
}

/// Null if no reader knows the file.
std::unique_ptr<OIIO::ImageInput> reader_for(const fs::path& file) {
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

struct OpenPicture {
    std::optional<JpegBytes> jpeg;
    std::optional<OIIO::Filesystem::IOMemReader> jpeg_reader;
    std::unique_ptr<OIIO::ImageInput> input;
    std::optional<PngChunks> png;

    explicit OpenPicture(const fs::path& file) : input(reader_for(file)) {
        if (!input) throw Error("not a readable EXR, HDR, PNG, JPEG, TIFF or WebP picture");
        if (std::string_view(input->format_name()) == "png") png.emplace(file);
        if (std::string_view(input->format_name()) == "jpeg") {
            std::string& bytes = jpeg.emplace(file).bytes();
            input->set_ioproxy(&jpeg_reader.emplace(bytes.data(), bytes.size()));
        }
        OIIO::ImageSpec request;
        request.attribute("oiio:UnassociatedAlpha",
                          1);  // Or it multiplies display values by alpha.
        OIIO::ImageSpec spec;
        if (!input->open(fs::absolute(file).string(), spec, request)) fail_as_damaged(*input);
    }
};

/// The main layer of an EXR: plain R, G and B, else a layer with a customary name, else the first
/// layer in colour, else a lone grey channel.
std::array<int, 3> rgb_by_name(const std::vector<std::string>& spelled) {
    std::vector<std::string> names(spelled.size());
    std::ranges::transform(spelled, names.begin(), lower_case);
    const int count = std::ssize(names);
    const auto find = [&](const std::string& name) -> int {
        return std::ranges::find(names, name) - names.begin();
    };

    std::optional<std::array<int, 3>> best;
    int best_rank = -1;
    for (int red = 0; red < count; ++red) {
        const std::string layer = names[red].substr(0, names[red].rfind('.') + 1);
        const bool in_full = names[red] == layer + "red";
        if (!in_full && names[red] != layer + "r") continue;
        const int green = find(layer + (in_full ? "green" : "g"));
        const int blue = find(layer + (in_full ? "blue" : "b"));
        const bool customary =
            layer.ends_with("combined.") || layer.ends_with("beauty.") || layer.ends_with("rgba.");
        const int rank = layer.empty() ? 2 : static_cast<int>(customary);
        if (green == count || blue == count || rank <= best_rank) continue;
        best = {red, green, blue};
        best_rank = rank;
    }
    if (best) return *best;

    const int grey = count == 1 ? 0 : find("y");
    if (grey < count && find("ry") == count) return {grey, grey, grey};
    throw Error(fmt::format("no R, G and B among the channels {}",
                            in_quotes(fmt::to_string(fmt::join(spelled, ", ")))));
}

/// The alpha in the same layer as the channel `colour`.
std::optional<int> alpha_beside(int colour, const std::vector<std::string>& names) {
    const std::string layer = lower_case(names[colour].substr(0, names[colour].rfind('.') + 1));
    const auto alpha = std::ranges::find(names, layer + "a", lower_case);
    if (alpha == names.end() || alpha - names.begin() == colour) return std::nullopt;
    return static_cast<int>(alpha - names.begin());
}

/// Sets `rgb`, `alpha` and `premultiplied`, counting among all the channels of the file.
void choose_channels(const OIIO::ImageInput& input, StoredPicture& picture) {
    const OIIO::ImageSpec& spec = input.spec();
    const std::string_view format = input.format_name();
    if (format == "openexr") {
        picture.rgb = rgb_by_name(spec.channelnames);
        picture.alpha = alpha_beside(picture.rgb[0], spec.channelnames);
        picture.premultiplied = true;
        return;
    }
    picture.rgb = spec.nchannels < 3 ? std::array{0, 0, 0} : std::array{0, 1, 2};
    if (spec.alpha_channel > picture.rgb[2]) picture.alpha = spec.alpha_channel;
    picture.premultiplied =
        format != "png" && spec.get_int_attribute("oiio:UnassociatedAlpha") == 0;
}

void choose_geometry(const OIIO::ImageInput& input, StoredPicture& picture) {
    const OIIO::ImageSpec& spec = input.spec();
    picture.width = spec.width;
    picture.height = spec.height;
    picture.data = {0, 0, spec.width, spec.height};
    if (std::string_view(input.format_name()) == "openexr") {
        picture.width = spec.full_width;
        picture.height = spec.full_height;
        picture.data.x = int64_t{spec.x} - spec.full_x;
        picture.data.y = int64_t{spec.y} - spec.full_y;
        // In other formats the ratio comes from a resolution for printing, which viewers ignore.
        picture.presentation.pixel_aspect = spec.get_float_attribute("PixelAspectRatio", 1);
    }
    picture.presentation.orientation = spec.get_int_attribute("Orientation", 1);
    picture.presentation.shown_size(picture.width, picture.height);  // Refuses before allocating.
    check_picture_size(spec.width, spec.height);
}

ColourSpace declared_colour_space(const OpenPicture& open) {
    const OIIO::ImageSpec& spec = open.input->spec();
    if (const auto coded = open.png ? open.png->coded_space() : std::nullopt) return *coded;
    if (const auto* profile = spec.find_attribute("ICCProfile")) {
        return colour_space_of_profile(
            {static_cast<const uint8_t*>(profile->data()), profile->type().size()});
    }
    if (open.png) return open.png->described_space();
    if (open.jpeg) return open.jpeg->exif_space().value_or(ColourSpace());
    if (!spec.format.is_floating_point()) return {};
    Chromaticities xy{};
    const OIIO::TypeDesc eight_floats(OIIO::TypeDesc::FLOAT, xy.size());
    const bool declared = spec.getattribute("chromaticities", eight_floats, xy.data());
    return colour_space_of({}, declared ? std::optional(xy) : std::nullopt);
}

FrameNotes notes_in(const OIIO::ImageSpec& spec) {
    FrameNotes notes;
    int roll_off = 0;
    if (spec.getattribute(roll_off_attribute, OIIO::TypeInt, &roll_off)) {
        notes.roll_off = roll_off != 0;
    }
    std::array<int, 2> rate{};
    if (spec.getattribute(rate_attribute, OIIO::TypeRational, rate.data()) && rate[0] > 0 &&
        rate[1] > 0) {
        notes.rate = {rate[0], rate[1]};
    }
    return notes;
}

/// Reads only the span of channels that `picture` uses, and renumbers them to suit.
template <class Sample>
void read_samples(OIIO::ImageInput& input, StoredPicture& picture) {
    const auto [red, green, blue] = picture.rgb;
    const auto [first, last] = std::minmax({red, green, blue, picture.alpha.value_or(red)});
    const int end = last + 1;
    picture.channels = end - first;
    for (int& channel : picture.rgb) channel -= first;
    if (picture.alpha) *picture.alpha -= first;

    const int64_t count = int64_t{picture.data.width} * picture.data.height * picture.channels;
    if (count > max_samples) throw Error("the picture has too many channels for its size");
    auto& samples = picture.samples.emplace<std::vector<Sample>>(count);
    // A JPEG or TIFF that is cut short reads "successfully", with an error left behind.
    if (!input.read_image(0, 0, first, end, OIIO::BaseTypeFromC<Sample>::value, samples.data()) ||
        input.has_error()) {
        fail_as_damaged(input);
    }
}

StoredPicture read_all(const OpenPicture& open, const std::optional<ColourSpace>& space) {
    OIIO::ImageInput& input = *open.input;
    const OIIO::ImageSpec& spec = input.spec();
    if (spec.deep || spec.depth > 1) throw Error("deep and volume images are not flat pictures");

    StoredPicture picture;
    choose_geometry(input, picture);
    choose_channels(input, picture);
    picture.colour_space = space ? *space : declared_colour_space(open);
    picture.notes = notes_in(spec);
    if (spec.format.is_floating_point()) {
        read_samples<float>(input, picture);
    } else if (spec.format == OIIO::TypeUInt8) {
        read_samples<uint8_t>(input, picture);
    } else {
        read_samples<uint16_t>(input, picture);
    }
    return picture;
}

}  // namespace

StoredPicture read_stored_picture(const fs::path& file, const std::optional<ColourSpace>& space) {
    return located({file.string()}, [&] { return read_all(OpenPicture(file), space); });
}

std::array<int, 2> read_shown_size(const fs::path& file) {
    return located({file.string()}, [&] {
        StoredPicture picture;
        choose_geometry(*OpenPicture(file).input, picture);
        return picture.presentation.shown_size(picture.width, picture.height);
    });
}

FrameNotes read_frame_notes(const fs::path& file) {
    return located({file.string()}, [&] { return notes_in(OpenPicture(file).input->spec()); });
}

bool has_picture_signature(const fs::path& file) {
    return located({file.string()}, [&] { return reader_for(file) != nullptr; });
}

bool has_picture_extension(const fs::path& file) {
    return std::ranges::count(extensions, lower_case(file.extension().string())) > 0;
}

}  // namespace rainshot
