#include "io/color/ocio.h"

#include <OpenColorIO/OpenColorIO.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <regex>
#include <vector>

#include "base/core/error.h"
#include "base/core/text.h"
#include "base/params/node.h"
#include "base/params/schema.h"

namespace rainshot {
namespace {

namespace ocio = OCIO_NAMESPACE;

/// What the ACES, Blender and Nuke configs call linear Rec.709, with the vaguest name last.
constexpr std::array customary_linear_names{
    "lin_rec709_srgb",         "lin_rec709",     "lin_srgb",
    "Linear Rec.709 (sRGB)",   "Linear Rec.709", "Utility - Linear - Rec.709",
    "Utility - Linear - sRGB", "Linear BT.709",  "Linear"};

std::filesystem::path config_file(const OcioSettings& settings) {
    if (!settings.config.empty()) return settings.config;
    const char* variable = std::getenv("OCIO");
    if (variable != nullptr && *variable != '\0') return variable;
    throw Error(
        "a colour space or view of OpenColorIO is named, but there is no config; set color.config "
        "or $OCIO");
}

template <class Work>
auto with_errors_of(const std::filesystem::path& file, Work work) {
    try {
        return work();
    } catch (const ocio::Exception& fault) {
        throw Error({file.string()}, std::string(trim(fault.what())));
    }
}

/// OpenColorIO's own words for this blame the file.
void refuse_if_too_new(const std::filesystem::path& file) {
    constexpr size_t max_megabytes = 256;
    static const std::regex declaration(R"(ocio_profile_version: *["']?(\d{1,4})(?:\.(\d{1,4}))?)");
    const std::string text = read_file(file, max_megabytes);
    std::smatch match;
    if (!std::regex_search(text, match, declaration)) return;
    const std::pair needed(std::stoi(match[1]), match[2].matched ? std::stoi(match[2]) : 0);
    if (needed <= std::pair(OCIO_VERSION_MAJOR, OCIO_VERSION_MINOR)) return;
    throw Error({file.string()},
                fmt::format("this config is too new: it needs OpenColorIO {}.{}, and {} is "
                            "installed; use an edition of the config for that version",
                            needed.first, needed.second, ocio::GetVersion()));
}

void require_usable(const std::filesystem::path& config) {
    if (names_built_in_config(config.native())) {
        if (std::pair(OCIO_VERSION_MAJOR, OCIO_VERSION_MINOR) >= std::pair(2, 2)) return;
        throw Error({config.string()},
                    fmt::format("built-in configs came with OpenColorIO 2.2, and {} is installed; "
                                "name a config file",
                                ocio::GetVersion()));
    }
    std::error_code ignored;
    if (!is_regular_file(config, ignored))
        throw Error({config.string()}, "there is no such OpenColorIO config");
    refuse_if_too_new(config);
}

template <class NameAt>
std::vector<std::string> listed(int count, NameAt name_at) {
    std::vector<std::string> names(count);
    for (int i = 0; i < count; ++i) names[i] = name_at(i);
    return names;
}

/// Lossless, since the default's fast logarithms and powers would show in 16 bits.
RowTransform transform_of(const ocio::ConstProcessorRcPtr& processor) {
    return [cpu = processor->getOptimizedCPUProcessor(ocio::OPTIMIZATION_LOSSLESS)](
               const std::array<float*, 3>& rgb, int count) {
        ocio::PlanarImageDesc row(rgb[0], rgb[1], rgb[2], nullptr, count, 1);
        cpu->apply(row);
    };
}

}  // namespace

struct Ocio::Config {
    OcioSettings settings;
    std::filesystem::path file;
    ocio::ConstConfigRcPtr library;

    Error unknown(std::string_view kind, std::string_view name,
                  const std::vector<std::string>& known) const {
        return {{file.string()},
                fmt::format("there is no {} {}; the choices are {}", kind, in_quotes(name),
                            fmt::join(known, ", "))};
    }

    /// `name`, or the first of `known`, which is a config's default.
    std::string named_or_default(std::string_view kind, const std::string& name,
                                 const std::vector<std::string>& known) const {
        const auto found =
            name.empty() ? known.begin() : std::ranges::find(known, lower_case(name), lower_case);
        if (found == known.end()) throw unknown(kind, name, known);
        return *found;
    }

    ocio::ConstColorSpaceRcPtr space(const std::string& name) const {
        if (auto found = library->getColorSpace(name.c_str())) return found;
        throw unknown("colour space", name, listed(library->getNumColorSpaces(), [&](int i) {
                          return library->getColorSpaceNameByIndex(i);
                      }));
    }

    ocio::ConstColorSpaceRcPtr linear_space() const {
        if (!settings.linear_space.empty()) return space(settings.linear_space);
        for (const char* name : customary_linear_names) {
            if (auto found = library->getColorSpace(name)) return found;
        }
        throw Error({file.string()},
                    "set color.linear_space to this config's name for linear Rec.709");
    }

    ocio::ConstProcessorRcPtr to_linear(std::string_view name) const {
        return library->getProcessor(space(std::string(name)), linear_space());
    }

    ocio::ConstProcessorRcPtr to_view() const {
        const std::string display = named_or_default(
            "display", settings.display,
            listed(library->getNumDisplays(), [&](int i) { return library->getDisplay(i); }));
        const std::string view = named_or_default(
            "view", settings.view, listed(library->getNumViews(display.c_str()), [&](int i) {
                return library->getView(display.c_str(), i);
            }));
        return library->getProcessor(linear_space()->getName(), display.c_str(), view.c_str(),
                                     ocio::TRANSFORM_DIR_FORWARD);
    }
};

void describe(Schema& schema, OcioSettings& color) {
    schema.path("config", color.config,
                "An OpenColorIO config, as a file or an `ocio://` name. It is read only if a "
                "space, display or view is named. Omitted: `$OCIO`.");
    schema.text("display", color.display,
                "The display that movies, PNG, JPEG and TIFF are made for. Omitted: the config's "
                "first, if `view` is set.");
    schema.text("view", color.view,
                "Takes the place of `output.highlights` and the sRGB curve. Omitted: the "
                "display's first, if `display` is set.");
    schema.text("linear_space", color.linear_space,
                "The config's name for linear Rec.709. Omitted: a customary one, such as "
                "`lin_rec709`.");
}

Ocio::Ocio(const OcioSettings& settings) {
    const std::filesystem::path file = config_file(settings);
    require_usable(file);
    auto library = with_errors_of(file, [&] { return ocio::Config::CreateFromFile(file.c_str()); });
    config_ = std::make_shared<const Config>(Config{settings, file, std::move(library)});
}

RowTransform Ocio::to_linear(std::string_view space) const {
    return with_errors_of(config_->file, [&] { return transform_of(config_->to_linear(space)); });
}

RowTransform Ocio::view() const {
    return with_errors_of(config_->file, [&] { return transform_of(config_->to_view()); });
}

std::string Ocio::identity_of_space(std::string_view space) const {
    return with_errors_of(config_->file,
                          [&] { return std::string(config_->to_linear(space)->getCacheID()); });
}

std::string Ocio::identity_of_view() const {
    return with_errors_of(config_->file,
                          [&] { return std::string(config_->to_view()->getCacheID()); });
}

RowTransform transform_in_file(const std::filesystem::path& file) {
    return with_errors_of(file, [&] {
        ocio::ClearAllCaches();  // It remembers files by name, and this one may have been edited.
        const auto table = ocio::FileTransform::Create();
        table->setSrc(absolute(file).c_str());
        table->setInterpolation(ocio::INTERP_BEST);
        return transform_of(ocio::Config::CreateRaw()->getProcessor(table));
    });
}

RowTransform named_view(const OcioSettings& settings) {
    return settings.names_view() ? Ocio(settings).view() : nullptr;
}

}  // namespace rainshot
