#include "io/color/colour_space.h"

#include <fmt/format.h>
#include <lcms2.h>

#include <Eigen/LU>
#include <memory>

#include "base/core/error.h"
#include "base/core/text.h"

namespace rainshot {
namespace {

struct ProfileClose {
    void operator()(cmsHPROFILE profile) const { cmsCloseProfile(profile); }
};
using Profile = std::unique_ptr<void, ProfileClose>;

/// The many sRGB profiles in use differ by rounding. Within this they count as sRGB itself, so
/// that their pictures pass through unchanged.
constexpr double rounding = 0.003;

template <class Tag>
const Tag& tag_of(const Profile& profile, cmsTagSignature signature) {
    const void* tag = cmsReadTag(profile.get(), signature);
    if (tag == nullptr) throw Error("the colour profile is damaged");
    return *static_cast<const Tag*>(tag);
}

/// From linear RGB to XYZ. Profiles adapt it to D50, so any two agree on white.
Eigen::Matrix3d to_xyz(const Profile& profile) {
    const auto primary = [&](cmsTagSignature signature) {
        const auto& xyz = tag_of<cmsCIEXYZ>(profile, signature);
        return Eigen::Vector3d(xyz.X, xyz.Y, xyz.Z);
    };
    Eigen::Matrix3d matrix;
    matrix << primary(cmsSigRedColorantTag), primary(cmsSigGreenColorantTag),
        primary(cmsSigBlueColorantTag);
    return matrix;
}

Eigen::Matrix3d to_rec709(const Profile& profile) {
    return to_xyz(Profile(cmsCreate_sRGBProfile())).inverse() * to_xyz(profile);
}

Eigen::Matrix3d to_rec709(const Chromaticities& xy) {
    const cmsCIExyYTRIPLE primaries{{xy[0], xy[1], 1}, {xy[2], xy[3], 1}, {xy[4], xy[5], 1}};
    const cmsCIExyY white{xy[6], xy[7], 1};
    const Profile profile(cmsCreateRGBProfile(&white, &primaries, nullptr));
    if (!profile || !to_xyz(profile).allFinite()) {
        throw Error("the chromaticities do not describe a colour space");
    }
    return to_rec709(profile);
}

std::optional<ColourSpace::Matrix> unless_identity(const Eigen::Matrix3d& matrix) {
    if (matrix.isIdentity(rounding)) return std::nullopt;
    ColourSpace::Matrix rows{};
    for (int i = 0; i < 9; ++i) rows[i / 3][i % 3] = matrix(i / 3, i % 3);
    return rows;
}

ColourSpace::Decode curve_of(const Profile& profile, cmsTagSignature signature) {
    const std::shared_ptr<cmsToneCurve> curve(
        cmsDupToneCurve(&tag_of<cmsToneCurve>(profile, signature)), cmsFreeToneCurve);
    auto decode = [curve](float value) { return cmsEvalToneCurveFloat(curve.get(), value); };
    const auto matches = [&](const auto& known) {
        for (int step = 0; step <= 32; ++step) {
            const float value = step / 32.0F;
            if (std::abs(decode(value) - known(value)) > rounding) return false;
        }
        return true;
    };
    if (matches(srgb_decode)) return srgb_decode;
    if (matches(std::identity())) return {};
    return decode;
}

std::string description_of(const Profile& profile) {
    std::array<char, 128> text{};
    cmsGetProfileInfoASCII(profile.get(), cmsInfoDescription, "en", "US", text.data(), text.size());
    return text.data();
}

}  // namespace

ColourSpace colour_space_of_profile(std::span<const uint8_t> icc) {
    const Profile profile(cmsOpenProfileFromMem(icc.data(), icc.size()));
    if (!profile) throw Error("the colour profile is damaged");

    if (cmsIsMatrixShaper(profile.get()) == 0) {
        const std::string description = description_of(profile);
        if (description.starts_with("sRGB")) return {};
        throw Error(fmt::format("cannot use the colour profile {}; convert the picture to sRGB",
                                in_quotes(description)));
    }
    if (cmsGetColorSpace(profile.get()) == cmsSigGrayData) {
        return colour_space_of(curve_of(profile, cmsSigGrayTRCTag));
    }
    return {{curve_of(profile, cmsSigRedTRCTag), curve_of(profile, cmsSigGreenTRCTag),
             curve_of(profile, cmsSigBlueTRCTag)},
            unless_identity(to_rec709(profile))};
}

ColourSpace colour_space_of(const ColourSpace::Decode& curve,
                            const std::optional<Chromaticities>& xy) {
    return {.curves = {curve}, .to_rec709 = xy ? unless_identity(to_rec709(*xy)) : std::nullopt};
}

std::optional<ColourSpace::Matrix> matrix_from_rec709(const Chromaticities& xy) {
    return unless_identity(to_rec709(xy).inverse());
}

}  // namespace rainshot
