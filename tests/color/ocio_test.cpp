#include "io/color/ocio.h"

#include <gmock/gmock.h>

#include <regex>

#include "support/scratch_folder.h"

namespace rainshot {
namespace {

using testing::HasSubstr;

constexpr const char* config = RAINSHOT_SOURCE_DIR "/tests/color/config.ocio";

float viewed(const OcioSettings& settings, float light) {
    std::array rgb{light, light, light};
    named_view(settings)({rgb.data(), &rgb[1], &rgb[2]}, 1);
    return rgb[1];
}

class OpenColorIo : public testing::Test {
protected:
    void SetUp() override { unsetenv("OCIO"); }
    static std::string refusal(const OcioSettings& settings) {
        return error_from([&] { named_view(settings); });
    }
};

TEST_F(OpenColorIo, ConvertsEveryPixelOfASpaceToLinear) {
    std::array<std::array<float, 2>, 3> rgb{{{0.5F, 0.5F}, {0.5F, 0.5F}, {0.5F, 3}}};
    Ocio({config}).to_linear("root")({rgb[0].data(), rgb[1].data(), rgb[2].data()}, 2);
    EXPECT_FLOAT_EQ(rgb[0][0], 0.25F);
    EXPECT_FLOAT_EQ(rgb[2][1], 9);
    EXPECT_THAT(error_from([&] { Ocio({config}).to_linear("log"); }),
                HasSubstr("no colour space \"log\"; the choices are lin_rec709, root, half"));
}

TEST_F(OpenColorIo, AnOmittedDisplayOrViewIsTheFirst) {
    EXPECT_FLOAT_EQ(viewed({.config = config, .display = "Monitor"}, 0.16F), 0.4F);
    EXPECT_FLOAT_EQ(viewed({.config = config, .display = "Projector"}, 0.16F), 0.08F);
    EXPECT_FLOAT_EQ(viewed({.config = config, .view = "half"}, 0.16F), 0.08F);
    EXPECT_THAT(refusal({config, "Projector", "Root"}), HasSubstr("the choices are Half"));
    EXPECT_THAT(refusal({config, "Phone"}), HasSubstr("the choices are Monitor, Projector"));
}

TEST_F(OpenColorIo, TheVariableCountsOnlyWhenAViewIsNamedWithNoConfig) {
    EXPECT_THAT(refusal({.view = "Half"}), HasSubstr("set color.config or $OCIO"));
    setenv("OCIO", "missing.ocio", 1);
    EXPECT_FALSE(named_view({}));
    EXPECT_THAT(refusal({.view = "Half"}), HasSubstr("missing.ocio: there is no such"));
    EXPECT_FLOAT_EQ(viewed({.config = config, .view = "Half"}, 1), 0.5F);
    setenv("OCIO", config, 1);
    EXPECT_FLOAT_EQ(viewed({.view = "Half"}, 1), 0.5F);
}

TEST_F(OpenColorIo, AnUnusualNameForLinearIsAskedForAndABrokenConfigIsNamed) {
    const ScratchFolder folder;
    const auto renamed = folder.write(
        "a.ocio", std::regex_replace(bytes_of(config), std::regex("lin_rec709"), "house"));
    EXPECT_THAT(refusal({renamed, "", "Half"}), HasSubstr("set color.linear_space"));
    EXPECT_FLOAT_EQ(viewed({renamed, "", "Half", "house"}, 1), 0.5F);
    EXPECT_THAT(refusal({folder.write("b.ocio", "[,"), "", "Half"}), HasSubstr("b.ocio: "));
}

TEST_F(OpenColorIo, WhatNeedsANewerLibrarySaysSo) {
    const ScratchFolder folder;
    EXPECT_THAT(refusal({folder.write("a.ocio", "ocio_profile_version: 2.99\n"), "", "Half"}),
                HasSubstr("too new: it needs OpenColorIO 2.99"));
    // A library that has the config gets as far as looking for the view.
    EXPECT_THAT(refusal({"ocio://default", "", "Half"}),
                testing::AnyOf(HasSubstr("came with OpenColorIO 2.2"), HasSubstr("no view")));
}

}  // namespace
}  // namespace rainshot
