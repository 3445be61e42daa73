#include "media/stored_picture.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "core/error.h"
#include "core/text.h"
#include "media/image_library.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

/// Left to choose, OpenImageIO would also try readers that fetch URLs and open other files.
constexpr std::array readers{"openexr", "png", "jpeg", "tiff", "webp", "hdr"};
constexpr auto extensions = std::to_array<std::string_view>(
    {".exr", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".hdr"});

/// 16384x16384, which is 3 GB as floats.
constexpr int64_t max_pixels = int64_t{1} << 28;
/// The channels that lie between red, green and blue are read with them.
constexpr int64_t max_samples = 4 * max_pixels;

[[noreturn]] void fail_as_damaged(const OIIO::ImageInput& input) {
    const std::string report = input.geterror();
    throw Error(
        fmt::format("the picture is damaged or cut short ({})", trim(split(report, '\n').front())));
}

/// Follows the chunks to the last one. libpng would find a cut too, but prints to the terminal.
void check_png_is_whole(const fs::path& file) {
    constexpr int signature_bytes = 8;
    constexpr int checksum_bytes = 4;
    std::ifstream stream(file, std::ios::binary);
    std::array<char, 8> length_and_type{};
    stream.seekg(signature_bytes);
    while (stream.read(length_and_type.data(), length_and_type.size())) {
        if (std::string_view(&length_and_type[4], 4) == "IEND") return;
        std::streamoff length = 0;
        for (int i = 0; i < 4; ++i)
            length = 256 * length + static_cast<uint8_t>(length_and_type[i]);
        stream.seekg(length + checksum_bytes, std::ios::cur);
    }
    throw Error("the picture is cut short");
}

std::unique_ptr<OIIO::ImageInput> open_input(const fs::path& file) {
    if (::access(file.c_str(), R_OK) != 0) {
        throw Error("cannot read: " + std::generic_category().message(errno));
    }
    if (!fs::is_regular_file(file)) throw Error("cannot read: it is not an ordinary file");

    keep_image_library_on_calling_thread();
    const std::string name = fs::absolute(file).string();
    OIIO::ImageSpec request;
    request.attribute("oiio:UnassociatedAlpha", 1);  // Or it multiplies display values by alpha.
    for (const char* reader : readers) {
        auto input = OIIO::ImageInput::create(reader);
        if (!input || !input->valid_file(name)) continue;
        if (std::string_view(reader) == "png") check_png_is_whole(file);
        OIIO::ImageSpec spec;
        if (!input->open(name, spec, request)) fail_as_damaged(*input);
        return input;
    }
    throw Error("not a readable EXR, HDR, PNG, JPEG, TIFF or WebP picture");
}

void check_size(int width, int height) {
    if (width < 1 || height < 1 || int64_t{width} * height > max_pixels) {
        throw Error(fmt::format("the picture is {}x{}; the most is {} megapixels", width, height,
                                max_pixels / 1'000'000));
    }
}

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

/// Sets `rgb`, `alpha` and `premultiplied`, counting among all the channels of the file.
void choose_channels(const OIIO::ImageInput& input, StoredPicture& picture) {
    const OIIO::ImageSpec& spec = input.spec();
    const std::string_view format = input.format_name();
    if (format == "openexr") {
        picture.rgb = rgb_by_name(spec.channelnames);  // Premultiplied light is over black already.
        return;
    }
    picture.rgb = spec.nchannels < 3 ? std::array{0, 0, 0} : std::array{0, 1, 2};
    if (spec.alpha_channel > picture.rgb[2]) picture.alpha = spec.alpha_channel;
    picture.premultiplied =
        format != "png" && spec.get_int_attribute("oiio:UnassociatedAlpha") == 0;
}

void choose_windows(const OIIO::ImageInput& input, StoredPicture& picture) {
    const OIIO::ImageSpec& spec = input.spec();
    picture.width = spec.width;
    picture.height = spec.height;
    picture.data = {0, 0, spec.width, spec.height};
    if (std::string_view(input.format_name()) == "openexr") {
        picture.width = spec.full_width;
        picture.height = spec.full_height;
        picture.data.x = int64_t{spec.x} - spec.full_x;
        picture.data.y = int64_t{spec.y} - spec.full_y;
    }
    check_size(picture.width, picture.height);
    check_size(spec.width, spec.height);
}

ColourSpace declared_colour_space(const OIIO::ImageSpec& spec) {
    if (const auto* profile = spec.find_attribute("ICCProfile")) {
        return colour_space_of_profile(
            {static_cast<const uint8_t*>(profile->data()), profile->type().size()});
    }
    std::array<float, 8> xy{};
    const OIIO::TypeDesc eight_floats(OIIO::TypeDesc::FLOAT, xy.size());
    if (spec.getattribute("chromaticities", eight_floats, xy.data())) {
        return colour_space_of_chromaticities(xy);
    }
    return {};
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
    const int first = std::ranges::min(picture.rgb);
    const int end = picture.alpha.value_or(std::ranges::max(picture.rgb)) + 1;
    picture.channels = end - first;
    for (int& channel : picture.rgb) channel -= first;

    const int64_t count = int64_t{picture.data.width} * picture.data.height * picture.channels;
    if (count > max_samples) throw Error("the picture has too many channels for its size");
    auto& samples = picture.samples.emplace<std::vector<Sample>>(count);
    // A JPEG or TIFF that is cut short reads "successfully", with an error left behind.
    if (!input.read_image(0, 0, first, end, OIIO::BaseTypeFromC<Sample>::value, samples.data()) ||
        input.has_error()) {
        fail_as_damaged(input);
    }
}

StoredPicture read_all(OIIO::ImageInput& input) {
    const OIIO::ImageSpec& spec = input.spec();
    if (spec.deep || spec.depth > 1) throw Error("deep and volume images are not flat pictures");

    StoredPicture picture;
    choose_windows(input, picture);
    choose_channels(input, picture);
    picture.orientation = spec.get_int_attribute("Orientation", 1);
    picture.colour_space = declared_colour_space(spec);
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

/// Opens `file` for `read`, and puts its name in front of any Error.
template <class Read>
auto read_from(const fs::path& file, Read read) {
    try {
        return read(*open_input(file));
    } catch (const Error& error) {
        throw Error({file.string()}, error.what());
    }
}

}  // namespace

StoredPicture read_stored_picture(const fs::path& file) {
    return read_from(file, read_all);
}

FrameNotes read_frame_notes(const fs::path& file) {
    return read_from(file, [](const OIIO::ImageInput& input) { return notes_in(input.spec()); });
}

bool has_picture_extension(const fs::path& file) {
    return std::ranges::count(extensions, lower_case(file.extension().string())) > 0;
}

}  // namespace rainshot
