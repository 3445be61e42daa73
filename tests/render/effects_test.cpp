#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <functional>
#include <numeric>

#include "base/image/resample.h"
#include "light/render/post/grain.h"
#include "light/render/post/lens_filter.h"
#include "light/render/post/room_tile.h"
#include "light/render/post/tile_digests.h"
#include "render/measures.h"
#include "render/rig.h"

namespace rainshot {
namespace {

Image filtered(const Image& picture, const Flaws& flaws) {
    const LensFilter filter = LensFilter::Inputs{flaws, picture.width(), picture.height()}.make();
    std::vector<int> columns(tiles_over(picture.width()));
    std::ranges::iota(columns, 0);
    Image result(picture.width(), picture.height());
    for (int row = 0; row < tiles_over(picture.height()); ++row)
        filter.apply(picture, nullptr, row, columns, result);
    return result;
}

/// Of the light round one pixel, from that pixel.
struct Moments {
    double total = 0;
    Vec2 mean = Vec2::Zero();
    Vec2 variance = Vec2::Zero();

    Moments(const Plane& plane, int column, int row) {
        for (int y = -9; y <= 9; ++y) {
            for (int x = -9; x <= 9; ++x) {
                const double light = plane.at(column + x, row + y);
                total += light;
                mean += light * Vec2(x, y);
                variance += light * Vec2(x * x, y * y);
            }
        }
        mean /= total;
        variance = variance / total - mean.cwiseAbs2();
    }
};

/// One in the middle, and one near the bottom right corner.
Image two_points(int width, int height) {
    Image image(width, height);
    for (Plane& plane : image.channels)
        plane.at(width / 2, height / 2) = plane.at(width - 10, height - 10) = 1;
    return image;
}

void add_flaws(Rig& rig) {
    rig.effects.softness = 4.0;
    rig.effects.fringes = 8.0;
    rig.effects.glare = 0.1;
    rig.effects.vignette = 0.5;
}

/// It sees a lamp straight ahead, and nothing else.
Rig lamp_rig_of_size(int size) {
    Rig rig;
    rig.width = rig.height = size;
    rig.background = panorama(painted(1440, 720, [](int x, int y) {
        return Rgb(Rgb::Constant(std::abs(x - 719.5) < 1 && std::abs(y - 359.5) < 1 ? 100 : 0));
    }));
    rig.lens.sensor_width = 36.0_mm;
    return rig;
}

TEST(Softness, HasItsDeviationAtAnyResolutionAndMoreInTheCorners) {
    for (const auto& [width, height, softness] :
         {std::tuple(1920, 1080, 0.05), {1920, 1080, 0.5}, {1920, 1080, 0.8}, {960, 540, 3.0}}) {
        const Image soft = filtered(two_points(width, height), {.softness = softness});
        const double sigma = softness * width / 1920;
        const Moments middle(soft[1], width / 2, height / 2);
        EXPECT_NEAR(middle.total, 1, 1e-3);
        EXPECT_LT((middle.variance.cwiseSqrt() / sigma - Vec2(1, 1)).norm(), 0.05) << softness;
        const Moments corner(soft[1], width - 10, height - 10);
        EXPECT_LT((corner.variance.cwiseSqrt() / sigma - Vec2(1.38, 1.38)).norm(), 0.08);
    }
}

TEST(Fringes, PutRedOutsideBlueInProportionToTheDistanceFromTheMiddle) {
    for (const double softness : {0.0, 0.6}) {
        const Image fringed = filtered(two_points(960, 540), {.softness = softness, .fringes = 3});
        const Vec2 field = Vec2(470.5, 260.5) / std::hypot(480, 270);
        for (int c = 0; c < 3; ++c) {
            EXPECT_LT((Moments(fringed[c], 950, 530).mean - (1 - c) * 0.75 * field).norm(), 0.01);
            EXPECT_LT(Moments(fringed[c], 480, 270).mean.norm(), 0.01);
        }
    }
}

TEST(Vignette, FallsInStopsWithTheSquareOfTheDistanceAndKeepsAWideGamut) {
    const Image even = painted(101, 67, [](int, int) { return Rgb(1, 0.5, -0.25); });
    const Image dimmed = filtered(even, {.softness = 4, .fringes = 8, .vignette = 2});
    const Image expected = painted(101, 67, [](int x, int y) {
        const double field = Vec2(x - 50, y - 33).norm() / Vec2(50.5, 33.5).norm();
        return Rgb(Rgb(1, 0.5, -0.25) * std::exp2(-2 * square(field)));
    });
    EXPECT_LT(difference(dimmed, expected).maxCoeff(), 1e-6);
}

TEST(Glare, TakesItsShareAndFallsAsTheSquareOfTheAngle) {
    // A cell of the veil is then 2 pixels, and it reaches 42.
    Rig rig = lamp_rig_of_size(156);
    rig.lens.blur = 0.0;
    const Eigen::ArrayXXf plain = values_of(rig.render(Quality::draft).colour[1]);
    rig.effects.glare = 0.2;
    const Eigen::ArrayXXf veil = values_of(rig.render(Quality::draft).colour[1]) - 0.8 * plain;
    EXPECT_NEAR(veil.sum() / plain.sum(), 0.2, 0.01);
    const auto law = [](double pixels) {
        return square(1 - square(pixels / 42.1)) / (square(2.0) + square(pixels));
    };
    EXPECT_NEAR(veil(98, 78) / veil(88, 78) / (law(20.5) / law(10.5)), 1, 0.1);
}

TEST(Glare, LeavesAnEvenViewAsItIs) {
    Rig rig;
    rig.background = panorama(Image(64, 32, 0.5));
    rig.room = Rgb(1, 2, 0);
    rig.tint = Rgb(1, 0.5, 0.8);
    const Frame plain = rig.render(Quality::draft);
    rig.effects.glare = 0.5;
    EXPECT_LT(difference(rig.render(Quality::draft).colour, plain.colour).maxCoeff(), 0.005);
}

Image grain_on(float light, double strength, uint64_t key, double scale = 1) {
    Image grainy(400, 400);
    Grain::Inputs{scale}.make().apply(Image(400, 400, light), strength, key, grainy);
    return grainy;
}

double correlation(const Eigen::ArrayXXf& a, const Eigen::ArrayXXf& b) {
    return ((a - a.mean()) * (b - b.mean())).mean() /
           std::sqrt((a - a.mean()).square().mean() * (b - b.mean()).square().mean());
}

TEST(Grain, HasAVarianceThatIsLinearInTheLight) {
    for (const float light : {-0.1F, 0.0F, 0.02F, 1.0F}) {
        const Eigen::ArrayXXf noise = values_of(grain_on(light, 2, 1)[0]) - light;
        const double variance = 4 * (2e-4 * std::max(light, 0.0F) + 2e-7);
        EXPECT_NEAR(noise.square().mean() / variance, 1, 0.08) << light;
        EXPECT_NEAR(noise.mean() / std::sqrt(variance), 0, 0.03);
    }
}

TEST(Grain, InARoomIsThatOfTheSensor) {
    const RoomPlate plate{.room = Image(400, 400), .glass = Plane(400, 400, 1), .grain = 2};
    const Image view(400, 400, 0.2);
    const std::vector<Plane> nothing(4, Plane(400, 400));
    const Grain grain = Grain::Inputs{1}.make();
    const RoomLayers layers{
        plate, view, nothing, nothing, softening_weights(1), grain, grain.offsets_for(1), 0};
    Image room(400, 400);
    for (int top = 0; top < 400; top += tile_size) {
        for (int left = 0; left < 400; left += tile_size)
            lay_tile_into_room(layers, left, top, room);
    }
    EXPECT_LT(difference(room, grain_on(0.2, 2, 1)).maxCoeff(), 1e-6);
}

TEST(Grain, IsSharedByNeighboursAndChannelsButNotByFrames) {
    const Image grainy = grain_on(0.2, 1, 1);
    const Eigen::ArrayXXf red = values_of(grainy[0]);
    const auto at_lag = [&](int lag) {
        return correlation(red.topRows(400 - lag), red.bottomRows(400 - lag));
    };
    // A Gaussian blur leaves exp(-(lag / 2 sigma)^2).
    EXPECT_NEAR(at_lag(1), 0.9 * std::exp(-1 / square(1.2)) + 0.1 * std::exp(-1 / square(2.4)),
                0.05);
    EXPECT_NEAR(at_lag(16), 0, 0.02);
    EXPECT_NEAR(correlation(red, values_of(grainy[2])), 0.9, 0.02);
    EXPECT_NEAR(correlation(red, values_of(grain_on(0.2, 1, 2)[0])), 0, 0.02);
}

TEST(Grain, OfASmallFrameIsThatOfALargeOneReduced) {
    const auto deviation = [](const Image& image, int size) {
        return std::sqrt((values_of(reduced(image[1], size, size)) - 0.2).square().mean());
    };
    EXPECT_NEAR(deviation(grain_on(0.2, 1, 1, 0.5), 100) / deviation(grain_on(0.2, 1, 1), 50), 1,
                0.12);
}

TEST(Grain, IsKeyedByTheSeedAndTheFrame) {
    const EffectSettings settings;
    EXPECT_NE(effects_at(settings, 1, 2).grain_key, effects_at(settings, 2, 1).grain_key);
    EXPECT_NE(effects_at(settings, 1, 1).grain_key, effects_at(settings, 2, 1).grain_key);
    EXPECT_NE(effects_at(settings, 1, 1).grain_key, effects_at(settings, 1, 2).grain_key);
}

TEST(BokehRim, IsAsBrightAsItsShadesSayInBothTracers) {
    // The disc's radius is 72 pixels.
    Rig rig = lamp_rig_of_size(160);
    rig.lens.blur = 0.9;
    rig.lens.sensor_width = 72.0_mm;
    rig.lens.distance = 2000.0_mm;
    rig.samples = 32;
    const auto disc = [&](Quality quality, double rim) {
        rig.lens.bokeh_rim = rim;
        return values_of(rig.render(quality).colour[1]);
    };
    const Eigen::ArrayXXf flat = disc(Quality::final, 0);
    const Eigen::ArrayXXf change = disc(Quality::final, 1) - flat;
    EXPECT_NEAR(change.sum() / flat.sum(), 0, 0.02);
    const Eigen::ArrayXXf gain = 1 + change / flat;
    EXPECT_NEAR(gain(80, 80 - 10) / gain(80 + 68, 80), 1 - 0.27 - 0.17, 0.05);
    const Eigen::ArrayXXf exact = disc(Quality::reference, 1) - disc(Quality::reference, 0);
    EXPECT_GT(correlation(change, exact), 0.9);
    // The dust lies the same way round.
    EXPECT_GT(correlation(change, exact), correlation(change.reverse(), exact));
}

TEST(BokehRim, AgreesWithTheReferenceInDefocusedDrops) {
    Rig rig = wet_rig();
    rig.lens.f_stop = 4.0;
    rig.lens.focus = 300.0_mm;
    rig.lens.bokeh_rim = 1.0;
    const Frame reference = rig.render(Quality::reference);
    const double with_rim = psnr(rig.render(Quality::final).colour, reference.colour);
    rig.lens.bokeh_rim = 0.0;
    EXPECT_GT(with_rim, psnr(rig.render(Quality::final).colour, reference.colour));
    EXPECT_GT(with_rim, 35);
}

TEST(Effects, RiseSmoothlyFromNothing) {
    const Frame plain = wet_rig().render(Quality::draft);
    for (const auto key :
         {&EffectSettings::softness, &EffectSettings::fringes, &EffectSettings::glare,
          &EffectSettings::vignette, &EffectSettings::grain}) {
        Rig rig = wet_rig();
        rig.effects.*key = 1e-4;
        EXPECT_LT(difference(rig.render(Quality::draft).colour, plain.colour).maxCoeff(), 2e-4);
    }
}

TEST(Effects, AreAllInTheBloomPassAndInNoOther) {
    Rig rig = wet_rig();
    rig.passes = {Pass::water, Pass::dry, Pass::bloom, Pass::height};
    const Frame plain = rig.render(Quality::draft);
    add_flaws(rig);
    rig.effects.bloom = 0.1;
    rig.effects.grain = 5.0;
    const Frame frame = rig.render(Quality::draft);
    for (const Pass pass : {Pass::water, Pass::dry, Pass::height})
        EXPECT_TRUE((pass_of(frame, pass) == pass_of(plain, pass)).all());
    const Eigen::ArrayXXf added = values_of(frame.colour[0]) - values_of(plain.colour[0]);
    EXPECT_GT(added.abs().mean(), 0.01);
    EXPECT_TRUE((added == pass_of(frame, Pass::bloom)).all());
    rig.passes.clear();
    EXPECT_TRUE((difference(rig.render(Quality::draft).colour, frame.colour) == 0).all());
}

TEST(TileDigests, ChangeForTheTilesWithinReachOfAChangedPixelAndNoOthers) {
    for (const int reach : {0, 3, 16}) {
        Frame frame;
        frame.colour = Image(45, 41, 1);
        frame.tile_hashes.assign(9, 0);
        TileDigests digests;
        const auto hashes = [&] {
            digests.update(frame, reach);
            std::array<uint64_t, 9> all{};
            for (int i = 0; i < 9; ++i) all[i] = digests.round(i % 3, i / 3);
            return all;
        };
        for (int pixel = 0; pixel < 45 * 41; ++pixel) {
            const auto before = hashes();
            const int x = pixel % 45;
            const int y = pixel / 45;
            frame.colour[pixel % 3].at(x, y) = -1;
            ++frame.tile_hashes[y / 16 * 3 + x / 16];
            const auto after = hashes();
            const auto reads = [&](int tile, int place) {
                return place >= 16 * tile - reach && place < 16 * (tile + 1) + reach;
            };
            for (int i = 0; i < 9; ++i)
                ASSERT_EQ(after[i] != before[i], reads(i % 3, x) && reads(i / 3, y));
        }
    }
}

TEST(Ids, ANewOneShowsOutOfFocusThoughNoPixelChanges) {
    Rig rig = wet_rig();
    rig.lens.focus = 230.0_mm;
    const auto renderer = rig.renderer(Quality::final);
    Frame frame;
    for (const uint32_t id : {1, 77, 78}) {
        rig.water.drops[0].id = id;
        rig.render(*renderer, frame);
        EXPECT_TRUE(identical(frame, rig.render(Quality::final))) << id;
    }
}

TEST(Effects, KeptTilesEqualANewRenderersAndTheirHashesAreTrue) {
    const auto move = [](Rig& s) { s.water.drops[2].position.x() += 0.3_mm; };
    const std::vector<std::function<void(Rig&)>> steps = {
        [](Rig&) {},
        add_flaws,
        move,
        move,
        move,
        [](Rig& s) { s.effects.glare = 0.2; },
        [](Rig& s) { s.aim.pan = 1.0_deg; },
        [](Rig& s) { s.effects.grain = 3.0; },
        move,
        move,
        [](Rig& s) { s.effects.bloom = 0.1; },
        [](Rig& s) { s.effects.bloom = s.effects.grain = 0.0; },
        move,
        [](Rig& s) { s.effects = {}; },
        move};
    Rig rig = wet_rig();
    rig.width = 150;
    rig.height = 90;
    rig.passes.push_back(Pass::bloom);
    const auto renderer = rig.renderer(Quality::draft);
    std::array<Frame, 2> slots;
    for (size_t i = 0; i < steps.size(); ++i) {
        SCOPED_TRACE(i);
        steps[i](rig);
        Frame& frame = slots[i % 2];
        const Frame& last = slots[1 - i % 2];
        rig.render(*renderer, frame);
        const Frame fresh = rig.render(Quality::draft);
        EXPECT_TRUE(identical(frame, fresh));
        EXPECT_TRUE((pass_of(frame, Pass::bloom) == pass_of(fresh, Pass::bloom)).all());
        if (frame.tile_hashes.empty() || last.tile_hashes.empty()) continue;
        const Eigen::ArrayXXf change = difference(frame.colour, last.colour);
        size_t kept = 0;
        for (int tile = 0; std::cmp_less(tile, frame.tile_hashes.size()); ++tile) {
            if (frame.tile_hashes[tile] != last.tile_hashes[tile]) continue;
            ++kept;
            const int left = tile % tiles_over(rig.width) * tile_size;
            const int top = tile / tiles_over(rig.width) * tile_size;
            EXPECT_EQ(change
                          .block(left, top, std::min(tile_size, rig.width - left),
                                 std::min(tile_size, rig.height - top))
                          .maxCoeff(),
                      0);
        }
        if (i == 3) {
            EXPECT_GT(kept, frame.tile_hashes.size() / 2);
        }
    }
}

}  // namespace
}  // namespace rainshot
