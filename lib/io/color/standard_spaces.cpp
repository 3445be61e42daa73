#include "io/color/standard_spaces.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/core/error.h"
#include "base/core/text.h"

extern "C" {
#include <libavutil/csp.h>
#include <libavutil/pixdesc.h>
}

namespace rainshot {
namespace {

struct NamedSpace {
    std::string_view name;
    AVColorPrimaries primaries;
    AVColorTransferCharacteristic transfer;
};

constexpr auto named_spaces = std::to_array<NamedSpace>({
    {"srgb", AVCOL_PRI_BT709, AVCOL_TRC_IEC61966_2_1},
    {"rec709", AVCOL_PRI_BT709, AVCOL_TRC_BT709},
    {"display_p3", AVCOL_PRI_SMPTE432, AVCOL_TRC_IEC61966_2_1},
    {"rec2020", AVCOL_PRI_BT2020, AVCOL_TRC_BT2020_10},
    {"hlg", AVCOL_PRI_BT2020, AVCOL_TRC_ARIB_STD_B67},
    {"pq", AVCOL_PRI_BT2020, AVCOL_TRC_SMPTE2084},
});

constexpr auto gamuts = std::to_array<Gamut>({
    {"linear", "rec709", {0.64F, 0.33F, 0.3F, 0.6F, 0.15F, 0.06F, 0.3127F, 0.329F}},
    {"linear_p3", "p3d65", {0.68F, 0.32F, 0.265F, 0.69F, 0.15F, 0.06F, 0.3127F, 0.329F}},
    {"linear_rec2020", "rec2020", {0.708F, 0.292F, 0.17F, 0.797F, 0.131F, 0.046F, 0.3127F, 0.329F}},
    {"linear_adobe_rgb", "adobergb", {0.64F, 0.33F, 0.21F, 0.71F, 0.15F, 0.06F, 0.3127F, 0.329F}},
    {"acescg", "ap1", {0.713F, 0.293F, 0.165F, 0.83F, 0.128F, 0.044F, 0.32168F, 0.33767F}},
    {"aces2065_1", "ap0", {0.7347F, 0.2653F, 0, 1, 0.0001F, -0.077F, 0.32168F, 0.33767F}},
});

constexpr std::string_view cineon_name = "cineon";

/// Kodak's printing density: 300 codes of 1023 to a factor of ten, black at 95 and white at 685.
float cineon_decode(float signal) {
    const auto exposure = [](double code) { return std::pow(10, (code - 685) / 300); };
    return static_cast<float>((exposure(signal * 1023) - exposure(95)) / (1 - exposure(95)));
}

/// Scene light by BT.2100, with diffuse white, a signal of 75%, at 1.
float hlg_decode(float signal) {
    const auto scene = [](double value) {
        if (value <= 0.5) return value * value / 3;
        return (std::exp((value - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    };
    return static_cast<float>(scene(std::max(signal, 0.0F)) / scene(0.75));
}

/// Display light by BT.2100, with diffuse white, 203 cd/m2, at 1.
float pq_decode(float signal) {
    const double root = std::pow(std::clamp<double>(signal, 0, 1), 1 / 78.84375);
    const double ratio = std::max(root - 0.8359375, 0.0) / (18.8515625 - 18.6875 * root);
    return static_cast<float>(std::pow(ratio, 1 / 0.1593017578125) * 10000 / 203);
}

[[noreturn]] void refuse(std::string_view what, const char* name, int code) {
    throw Error(
        fmt::format("cannot convert from the {} {}; convert the file, or name its space in "
                    "background.color_space",
                    what, name != nullptr ? name : std::to_string(code)));
}

std::optional<Chromaticities> chromaticities_of(AVColorPrimaries primaries) {
    if (primaries == AVCOL_PRI_RESERVED0 || primaries == AVCOL_PRI_UNSPECIFIED ||
        primaries == AVCOL_PRI_BT709) {
        return std::nullopt;
    }
    const AVColorPrimariesDesc* known = av_csp_primaries_desc_from_id(primaries);
    // SMPTE 428 is CIE XYZ, for which libavutil lists the primaries of CIE RGB.
    if (known == nullptr || primaries == AVCOL_PRI_SMPTE428)
        refuse("colour primaries", av_color_primaries_name(primaries), primaries);
    const auto& [red, green, blue] = known->prim;
    const std::array exact{red.x,  red.y,  green.x,     green.y,
                           blue.x, blue.y, known->wp.x, known->wp.y};
    Chromaticities xy{};
    std::ranges::transform(exact, xy.begin(), av_q2d);
    return xy;
}

ColourSpace::Decode curve_of(AVColorTransferCharacteristic transfer) {
    switch (transfer) {
        case AVCOL_TRC_RESERVED0:
        case AVCOL_TRC_UNSPECIFIED:
        case AVCOL_TRC_BT709:
        case AVCOL_TRC_SMPTE170M:
        case AVCOL_TRC_BT2020_10:
        case AVCOL_TRC_BT2020_12:
        case AVCOL_TRC_IEC61966_2_1:
        case AVCOL_TRC_GAMMA22:
            return srgb_decode;
        case AVCOL_TRC_GAMMA28:
            return curve_of_gamma(2.8F);
        case AVCOL_TRC_LINEAR:
            return {};
        case AVCOL_TRC_ARIB_STD_B67:
            return hlg_decode;
        case AVCOL_TRC_SMPTE2084:
            return pq_decode;
        default:
            refuse("transfer curve", av_color_transfer_name(transfer), transfer);
    }
}

}  // namespace

ColourSpace colour_space_of_codes(int primaries, int transfer) {
    ColourSpace space =
        colour_space_of(curve_of(static_cast<AVColorTransferCharacteristic>(transfer)),
                        chromaticities_of(static_cast<AVColorPrimaries>(primaries)));
    space.hdr = transfer == AVCOL_TRC_ARIB_STD_B67 || transfer == AVCOL_TRC_SMPTE2084;
    return space;
}

ColourSpace::Decode curve_of_gamma(float gamma) {
    const auto near = [&](float known) { return std::abs(gamma - known) < 0.025F; };
    // Writers put 2.2 on sRGB pictures, and FFmpeg puts 1.961 on frames of BT.709 video.
    if (near(2.2F) || near(1.961F)) return srgb_decode;
    return [gamma](float value) { return std::pow(value, gamma); };
}

const Gamut* gamut_named(std::string_view linear_name) {
    const auto* found = std::ranges::find(gamuts, linear_name, &Gamut::linear_name);
    return found != gamuts.end() ? found : nullptr;
}

std::optional<ColourSpace> colour_space_of_interop_id(std::string_view id) {
    const std::vector<std::string_view> words = split(id, '_');
    if (words.size() != 3) return std::nullopt;
    const auto* gamut = std::ranges::find(gamuts, words[1], &Gamut::interop_name);
    if (gamut == gamuts.end()) return std::nullopt;
    const std::string_view curve = words[0];
    if (curve == "lin") return colour_space_of({}, gamut->xy);
    if (curve == "srgb" || curve == "srgbe") return colour_space_of(srgb_decode, gamut->xy);
    if (curve == "pq" || curve == "hlg") {
        ColourSpace space = colour_space_of(curve == "pq" ? pq_decode : hlg_decode, gamut->xy);
        space.hdr = true;
        return space;
    }
    const auto tenths = curve.starts_with('g') ? parse_integer(curve.substr(1)) : std::nullopt;
    if (!tenths) return std::nullopt;
    return colour_space_of(curve_of_gamma(static_cast<float>(*tenths) / 10), gamut->xy);
}

std::vector<std::string_view> colour_space_names() {
    std::vector<std::string_view> names(named_spaces.size());
    std::ranges::transform(named_spaces, names.begin(), &NamedSpace::name);
    for (const Gamut& gamut : gamuts) names.push_back(gamut.linear_name);
    names.push_back(cineon_name);
    return names;
}

std::optional<ColourSpace> colour_space_named(std::string_view name) {
    if (const Gamut* gamut = gamut_named(name)) return colour_space_of({}, gamut->xy);
    if (name == cineon_name) return ColourSpace{.curves = {cineon_decode}, .hdr = true};
    const auto* found = std::ranges::find(named_spaces, name, &NamedSpace::name);
    if (found == named_spaces.end()) return std::nullopt;
    return colour_space_of_codes(found->primaries, found->transfer);
}

}  // namespace rainshot
