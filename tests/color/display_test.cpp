#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <Eigen/Core>
#include <cstring>
#include <limits>

#include "base/core/random.h"
#include "base/image/transfer.h"
#include "io/color/rgb.h"
#include "io/color/yuv.h"

namespace rainshot {
namespace {

using Colour = std::array<float, 3>;

template <class Light>
Image image_of(int width, int height, Light light) {
    Image image(width, height);
    for (int c = 0; c < 3; ++c) {
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) image[c].at(x, y) = light(x, y, c);
        }
    }
    return image;
}

Image flat(Colour colour) {
    return image_of(64, 64, [&](int, int, int c) { return colour[c]; });
}

/// From deep shadow to far above white, and not a whole number of tiles either way.
Image noise(int seed) {
    return image_of(70, 38, [&](int x, int y, int c) {
        return std::exp2(16 * to_unit(hash_of(seed, x, y, c)) - 11);
    });
}

YuvPlanes yuv_of(const Image& image, bool roll_off, YuvFormat format = {}) {
    YuvPicture picture(image.width(), image.height(), format);
    picture.update(image, {}, {.roll_off = roll_off});
    return picture.planes();
}

std::vector<uint8_t> concatenated(const YuvPlanes& planes) {
    std::vector<uint8_t> all;
    for (const BytePlane& plane : planes) {
        all.append_range(plane.samples);
    }
    return all;
}

template <class Sample>
double mean(const std::vector<Sample>& samples) {
    double sum = 0;
    for (const Sample sample : samples) sum += sample;
    return sum / samples.size();
}

/// The light that a display shows for `light` after the roll-off.
Colour shown(Colour light) {
    const auto rgb =
        to_rgb16(image_of(1, 1, [&](int, int, int c) { return light[c]; }), {.roll_off = true});
    const auto channel = [&](int c) { return srgb_decode(rgb.at(0, 0, c) / 65535.0F); };
    return {channel(0), channel(1), channel(2)};
}

class EveryTarget : public testing::TestWithParam<int64_t> {
protected:
    void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

INSTANTIATE_TEST_SUITE_P(Display, EveryTarget,
                         testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

TEST_P(EveryTarget, EightBitValuesSurviveTheDither) {
    const auto code = [](int x, int c) { return (x + 85 * c) % 256; };
    const auto light = [&](int x, int, int c) { return srgb_decode(code(x, c) / 255.0F); };
    const auto rgb = to_rgb8(image_of(259, 300, light), {});
    for (int y = 0; y < 300; ++y) {
        for (int i = 0; i < 3 * 259; ++i) ASSERT_EQ(rgb.at(i / 3, y, i % 3), code(i / 3, i % 3));
    }
}

TEST_P(EveryTarget, SixteenBitValuesComeBackExactly) {
    const auto light = [](int x, int y, int) { return srgb_decode((256 * y + x) / 65535.0F); };
    const auto rgb = to_rgb16(image_of(256, 256, light), {});
    for (int code = 0; code < 65536; ++code) ASSERT_EQ(rgb.at(code % 256, code / 256, 1), code);
}

TEST_P(EveryTarget, BothRgbDepthsAndLumaFollowTheRollOffsFormula) {
    const Image image = noise(1);
    const auto rgb8 = to_rgb8(image, {.roll_off = true});
    const auto rgb16 = to_rgb16(image, {.roll_off = true});
    const YuvPlanes yuv = yuv_of(image, true);
    const Eigen::Vector3d bt709(0.2126, 0.7152, 0.0722);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const Eigen::Vector3d light(image[0].at(x, y), image[1].at(x, y), image[2].at(x, y));
            const double peak = std::max(light.maxCoeff(), 0.5);
            const double top = 1 - 0.25 / peak;
            const double glare = bt709.dot(light) * (peak - 0.5) / peak;
            const double white = glare * glare / (glare * glare + 25);
            Eigen::Vector3d value;
            for (int c = 0; c < 3; ++c) {
                value[c] =
                    srgb_encode(static_cast<float>(top * std::lerp(light[c] / peak, 1, white)));
                ASSERT_NEAR(rgb8.at(x, y, c), 255 * value[c], 1);
                ASSERT_NEAR(rgb16.at(x, y, c), 65535 * value[c], 1);
            }
            ASSERT_NEAR(yuv[0].row(y)[x], 16 + 219 * bt709.dot(value), 1);
        }
    }
}

TEST_P(EveryTarget, NanAndNegativeLightAreBlackAndInfinityIsWhite) {
    using Limits = std::numeric_limits<float>;
    const std::array values{Limits::quiet_NaN(), -3.0F, Limits::infinity()};
    const Image image = image_of(3, 1, [&](int x, int, int) { return values[x]; });
    for (const bool roll_off : {false, true}) {
        const auto rgb = to_rgb8(image, {.roll_off = roll_off});
        EXPECT_THAT((std::array{rgb.at(0, 0, 0), rgb.at(1, 0, 0), rgb.at(2, 0, 0)}),
                    testing::ElementsAre(0, 0, 255));
    }
}

TEST(Dither, KeepsTheMeanOfALevelBetweenTwoSteps) {
    const float light = srgb_decode(20.3F / 255);
    const Image grey = flat({light, light, light});
    EXPECT_NEAR(mean(to_rgb8(grey, {}).samples), 20.3, 0.02);
    EXPECT_NEAR(mean(yuv_of(grey, false)[0].samples), 16 + 20.3 * 219 / 255, 0.02);
}

TEST_P(EveryTarget, RedHasItsBt709Values) {
    const YuvPlanes red = yuv_of(flat({1, 0, 0}), false);
    EXPECT_NEAR(mean(red[0].samples), 62.56, 0.02);
    EXPECT_NEAR(mean(red[1].samples), 102.34, 0.02);
    EXPECT_THAT(red[2].samples, testing::Each(240));
}

std::vector<uint16_t> words_of(const BytePlane& plane) {
    std::vector<uint16_t> words(plane.samples.size() / 2);
    std::memcpy(words.data(), plane.samples.data(), plane.samples.size());
    return words;
}

TEST_P(EveryTarget, ChromaIsCoSitedWithTheEvenColumnsInEveryLayout) {
    for (const auto& [across, down] : {std::pair{2, 2}, {2, 1}, {1, 1}}) {
        for (const int column : {14, 15, 16, 27}) {
            const Image image = image_of(32, 32, [&](int x, int y, int c) {
                return x == column && y == 19 && c == 2 ? 1.0F : 0.0F;
            });
            const YuvPlanes planes = yuv_of(image, false, {10, across, down});
            std::vector<uint16_t> expected(32 * 32 / across / down, 512);
            // An odd column is shared by the samples on either side of it.
            for (const int x : {column, column + across - 1})
                expected[19 / down * 32 / across + x / across] += 448 / across / down / 2;
            EXPECT_EQ(words_of(planes[1]), expected) << column;
            EXPECT_NEAR(words_of(planes[0])[19 * 32 + column], 64 + 876 * 0.0722, 1);
        }
    }
}

TEST_P(EveryTarget, AColourOutsideRec709IsShownWithoutItsNegativeChannels) {
    const Plane alpha(64, 64, 0.5F);
    for (const float level : {0.01F, 1.0F, 20.0F}) {
        const Image green = flat({-0.62F * level, 1.14F * level, -0.13F * level});
        const Image clipped = flat({0, 1.14F * level, 0});
        for (const bool roll_off : {false, true}) {
            EXPECT_EQ(concatenated(yuv_of(green, roll_off)),
                      concatenated(yuv_of(clipped, roll_off)));
            std::array<RgbaView, 2> layers{green, clipped};
            for (RgbaView& layer : layers) layer.alpha = &alpha;
            EXPECT_EQ(to_rgb16(layers[0], {.roll_off = roll_off}).samples,
                      to_rgb16(layers[1], {.roll_off = roll_off}).samples);
        }
    }
}

TEST_P(EveryTarget, AViewSeesNegativeAndBrightValuesUnclipped) {
    const Image image = flat({-2, 3, -0.5F});
    const Plane alpha(64, 64, 0.5F);
    RgbaView layer = image;
    layer.alpha = &alpha;
    const auto squeeze = [](const std::array<float*, 3>& rgb, int count) {
        for (float* row : rgb)
            std::transform(row, row + count, row, [](float v) { return (v + 7) / 15; });
    };
    const auto rgb = to_rgb8(layer, {.roll_off = true, .view = squeeze, .dither = false});
    EXPECT_THAT((std::array{rgb.at(9, 9, 0), rgb.at(9, 9, 1), rgb.at(9, 9, 2)}),
                testing::ElementsAre(3 * 17, 13 * 17, 6 * 17));
}

TEST_P(EveryTarget, AlphaIsDividedOutBeforeTheViewAndOnlyWhereItIsKept) {
    const Image image = flat({0.1F, 0.1F, 0.1F});
    const Plane alpha(64, 64, 0.2F);
    RgbaView layer = image;
    layer.alpha = &alpha;
    const DisplayTransform squared{.view =
                                       [](const std::array<float*, 3>& rgb, int count) {
                                           for (float* row : rgb) {
                                               std::transform(row, row + count, row, row,
                                                              std::multiplies());
                                           }
                                       },
                                   .dither = false};
    const auto rgba = to_rgb8(layer, squared);
    EXPECT_EQ(rgba.at(63, 63, 2), 64);
    EXPECT_EQ(rgba.at(63, 63, 3), 51);
    for (const bool kept : {true, false}) {
        YuvPicture picture(64, 64, {10, 1, 1, kept});
        picture.update(layer, {}, squared);
        EXPECT_THAT(words_of(picture.planes().front()), testing::Each(kept ? 283 : 73));
        EXPECT_THAT(words_of(picture.planes().back()), testing::Each(kept ? 205 : 512));
    }
}

class EveryFormat : public testing::TestWithParam<YuvFormat> {};

INSTANTIATE_TEST_SUITE_P(Yuv, EveryFormat,
                         testing::Values(YuvFormat{}, YuvFormat{10, 2, 2}, YuvFormat{10, 2, 1},
                                         YuvFormat{10, 1, 1, true}, YuvFormat{8, 2, 2, true}));

TEST_P(EveryFormat, ConvertingChangedTilesEqualsConvertingAll) {
    const int columns = tiles_over(70);
    const std::array sources{noise(1), noise(2)};
    YuvPicture picture(70, 38, GetParam());
    for (int frame = 0; frame < 20; ++frame) {
        std::vector<uint64_t> tile_hashes(columns * tiles_over(38));
        for (size_t tile = 0; tile < tile_hashes.size(); ++tile)
            tile_hashes[tile] = hash_of(frame, tile) % 2;
        const Image image = image_of(70, 38, [&](int x, int y, int c) {
            return sources[tile_hashes[y / tile_size * columns + x / tile_size]][c].at(x, y);
        });
        const bool roll_off = frame < 10;
        if (frame == 5) tile_hashes.clear();
        picture.update(image, tile_hashes, {.roll_off = roll_off});
        ASSERT_EQ(concatenated(picture.planes()), concatenated(yuv_of(image, roll_off, GetParam())))
            << frame;
    }
}

TEST(Yuv, TilesWithUnchangedHashesAreNotRead) {
    const std::vector<uint64_t> tile_hashes(tiles_over(70) * tiles_over(38), 7);
    YuvPicture picture(70, 38);
    picture.update(noise(1), tile_hashes, {.roll_off = true});
    picture.update(noise(2), tile_hashes, {.roll_off = true});
    EXPECT_EQ(concatenated(picture.planes()), concatenated(yuv_of(noise(1), true)));
}

TEST(RollOff, LeavesShadowsAndMidTonesAlone) {
    const Image image =
        image_of(64, 64, [](int x, int y, int c) { return 0.5 * to_unit(hash_of(x, y, c)); });
    EXPECT_EQ(to_rgb16(image, {.roll_off = true}).samples, to_rgb16(image, {}).samples);
}

TEST(RollOff, LeavesTheKneeWithoutAKinkAndKeepsRising) {
    EXPECT_NEAR(shown({0.51F, 0.51F, 0.51F})[0], 0.51, 3e-4);
    float below = 0;
    for (int step = -4; step <= 24; ++step) {
        const float light = std::exp2(step / 4.0F);
        const float value = shown({light, light, light})[0];
        EXPECT_GT(value, below) << light;
        below = value;
    }
}

TEST(RollOff, AnOrangeLampStaysOrangeUntilItIsVeryBright) {
    const Colour lamp = shown({3, 1.2F, 0.24F});
    EXPECT_GT(lamp[0], 0.9);
    EXPECT_LT(lamp[2] / lamp[0], 0.2);
    // Where green lies between blue and red is the hue.
    EXPECT_NEAR((lamp[1] - lamp[2]) / (lamp[0] - lamp[2]), (1.2 - 0.24) / (3 - 0.24), 1e-3);
    EXPECT_THAT(shown({300, 120, 24}), testing::Each(testing::Gt(0.99)));
}

}  // namespace
}  // namespace rainshot
