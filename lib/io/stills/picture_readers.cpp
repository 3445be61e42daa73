#include "io/stills/picture_readers.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/core/error.h"
#include "base/core/text.h"
#include "io/stills/deep_heif.h"
#include "io/stills/luminance_chroma.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

/// These fetch URLs, open other files, invent pixels or hold no flat picture.
constexpr auto shunned =
    std::to_array<std::string_view>({"ffmpeg", "socket", "null", "term", "nuke", "r3d", "dicom",
                                     "openvdb", "field3d", "ptex", "zfile"});

/// These have no signature, and would take almost any bytes.
constexpr auto known_by_extension_alone = std::to_array<std::string_view>({"targa", "rla", "raw"});

struct Format {
    std::string name;
    std::vector<std::string> extensions;
};

const std::vector<Format>& formats() {
    static const std::vector<Format> all = [] {
        keep_image_library_on_calling_thread();
        const std::string list = OIIO::get_string_attribute("extension_list");
        std::vector<Format> found;
        for (const std::string_view entry : split(list, ';')) {
            const std::string_view name = entry.substr(0, entry.find(':'));
            if (std::ranges::contains(shunned, name)) continue;
            const auto extensions = split(entry.substr(entry.find(':') + 1), ',');
            found.push_back({std::string(name), {extensions.begin(), extensions.end()}});
        }
        return found;
    }();
    return all;
}

Input reader_that_knows(const std::string& format, const fs::path& file) {
    Input input = OIIO::ImageInput::create(format);
    if (!input || !input->valid_file(fs::absolute(file).string())) return nullptr;
    return OIIO::ImageInput::create(format);  // Some readers are not fit to open a file twice.
}

}  // namespace

std::string format_by_extension(const fs::path& file) {
    const std::string extension = lower_case(file.extension().string());
    if (extension.empty()) return "";
    for (const Format& format : formats()) {
        if (std::ranges::contains(format.extensions, extension.substr(1))) return format.name;
    }
    return "";
}

Input reader_for(const fs::path& file) {
    if (::access(file.c_str(), R_OK) != 0) {
        throw Error("cannot read: " + std::generic_category().message(errno));
    }
    if (!fs::is_regular_file(file)) throw Error("cannot read: it is not an ordinary file");

    // The extension's reader goes first, since a camera's raw file is also a TIFF of its thumbnail.
    const std::string named = format_by_extension(file);
    if (Input input = named.empty() ? nullptr : reader_that_knows(named, file)) return input;
    for (const Format& format : formats()) {
        if (std::ranges::contains(known_by_extension_alone, format.name)) continue;
        if (Input input = reader_that_knows(format.name, file)) return input;
    }
    // It will say what is wrong, or open the file after all: that of SGI knows none of its own.
    return named.empty() ? nullptr : OIIO::ImageInput::create(named);
}

void open_file(Input& input, const fs::path& file) {
    const std::string name = fs::absolute(file).string();
    OIIO::ImageSpec request;
    // OpenImageIO would otherwise premultiply the display values, not the linear light.
    request.attribute("oiio:UnassociatedAlpha", 1);
    OIIO::ImageSpec spec;
    if (input->open(name, spec, request)) {
        if (Input deep = is(*input, "heif") ? deep_heif_reader(file, spec) : nullptr)
            input = std::move(deep);
        return;
    }
    if (is(*input, "openexr") && input->geterror(false).contains("Subsampled")) {
        input = luminance_chroma_reader();
        if (input->open(name, spec)) return;
    }
    fail_to_read(*input);
}

void fail_to_read(const OIIO::ImageInput& input) {
    const std::string report = input.geterror();
    const std::string_view cause = trim(std::string_view(report).substr(0, report.find('\n')));
    const std::string words = lower_case(cause);
    if (words.contains("unsupported") || words.contains("not supported")) {
        throw Error(fmt::format("the installed OpenImageIO cannot read this kind of {} file ({})",
                                input.format_name(), cause));
    }
    throw Error("the picture is damaged or cut short" +
                (cause.empty() ? "" : fmt::format(" ({})", cause)));
}

}  // namespace rainshot
