#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "base/core/curve.h"
#include "base/core/frame_list.h"
#include "base/core/frame_rate.h"
#include "base/core/random.h"
#include "base/core/text.h"
#include "support/scratch_folder.h"

namespace rainshot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Error, NamesAsMuchOfThePlaceAsIsKnown) {
    EXPECT_STREQ(Error({"a.yaml", 12, 3}, "bad").what(), "a.yaml:12:3: bad");
    EXPECT_STREQ(Error({"a.csv", 12}, "bad").what(), "a.csv:12: bad");
    EXPECT_STREQ(Error({"a.csv"}, "bad").what(), "a.csv: bad");
}

TEST(FrameRate, TelevisionRatesAreExactFractions) {
    EXPECT_EQ(FrameRate::parse("23.976"), (FrameRate{24000, 1001}));
    EXPECT_EQ(FrameRate::parse("23.98"), (FrameRate{24000, 1001}));
    EXPECT_EQ(FrameRate::parse("29.97"), (FrameRate{30000, 1001}));
    EXPECT_EQ(FrameRate::parse("47.952"), (FrameRate{48000, 1001}));
    EXPECT_EQ(FrameRate::parse("59.94"), (FrameRate{60000, 1001}));
    EXPECT_EQ(FrameRate::parse("119.88"), (FrameRate{120000, 1001}));
}

TEST(FrameRate, OtherRatesAreTakenAsWrittenInLowestTerms) {
    EXPECT_EQ(FrameRate::parse("24.0").text(), "24");
    EXPECT_EQ(FrameRate::parse("12.5").text(), "25/2");
    EXPECT_EQ(FrameRate::parse("50 / 2").text(), "25");
    EXPECT_EQ(FrameRate::parse("2997/100").text(), "2997/100");
}

TEST(FrameRate, RefusesWhatIsNotAUsableRate) {
    for (const char* text : {"", "fast", "0", "-24", "24/0", "24/-1", "1/2/3", "nan", "inf", "1e9",
                             "33.33333", "24000000001/1000000000"}) {
        EXPECT_THAT(error_from([&] { FrameRate::parse(text); }), HasSubstr("frame rate")) << text;
    }
}

TEST(FrameList, IsSortedAndCountsOverlapsOnce) {
    EXPECT_THAT(parse_frame_list("9, 1-4,2 - 3,4-5,0010"), ElementsAre(1, 2, 3, 4, 5, 9, 10));
    EXPECT_EQ(parse_frame_list("1-1000000,1-1000000").size(), 1'000'000);
}

TEST(FrameList, RefusesBadNumbersAndOverlongLists) {
    for (const char* text : {"", "1,,2", "-5", "1-", "1-2-3", "1.5", "a", "10000001"}) {
        EXPECT_THAT(error_from([&] { parse_frame_list(text); }), HasSubstr("not a list")) << text;
    }
    EXPECT_THAT(error_from([] { parse_frame_list("48-1"); }), HasSubstr("write 1-48"));
    EXPECT_THAT(error_from([] { parse_frame_list("0-1000000"); }), HasSubstr("1000001 frames"));
}

TEST(FrameList, TextJoinsRunsAndReadsBack) {
    EXPECT_EQ(frame_list_text({1, 2, 3, 7, 9, 10}), "1-3,7,9-10");
    for (int seed = 0; seed < 50; ++seed) {
        Random random(seed);
        FrameList frames{0};
        for (int frame = 1; frame < 60; ++frame) {
            if (random.chance(0.6)) frames.push_back(frame);
        }
        EXPECT_EQ(parse_frame_list(frame_list_text(frames)), frames);
    }
}

TEST(Curve, HoldsItsEndValuesAndPassesThroughItsKeys) {
    const Curve curve({{10, 2}, {20, 8}, {30, -1}});
    EXPECT_EQ(curve.at(-5), 2);
    EXPECT_EQ(curve.at(20), 8);
    EXPECT_EQ(curve.at(99), -1);
    EXPECT_EQ(curve.lowest(), -1);
    EXPECT_EQ(curve.highest(), 8);
}

TEST(Curve, TheEarlierKeysEaseGovernsTheWay) {
    const auto quarter_way = [](Ease ease) {
        return Curve({{0, 0, ease}, {4, 32, Ease::hold}}).at(1);
    };
    EXPECT_EQ(quarter_way(Ease::linear), 8);
    EXPECT_EQ(quarter_way(Ease::smooth), 5);
    EXPECT_EQ(quarter_way(Ease::in), 2);
    EXPECT_EQ(quarter_way(Ease::out), 14);
    EXPECT_EQ(quarter_way(Ease::hold), 0);
}

TEST(Curve, IsExactlyStillBetweenEqualKeys) {
    const Curve curve({{1, 0.1}, {100, 0.1}});
    for (int frame = 1; frame < 100; ++frame) EXPECT_EQ(curve.at(frame), 0.1);
}

TEST(Curve, TravelsToInfinityByReciprocals) {
    constexpr double inf = std::numeric_limits<double>::infinity();
    const Curve curve({{0, 2, Ease::linear}, {10, inf}, {20, inf, Ease::linear}, {30, 1}});
    EXPECT_DOUBLE_EQ(curve.at(5), 4);
    EXPECT_EQ(curve.at(15), inf);
    EXPECT_DOUBLE_EQ(curve.at(25), 2);
}

TEST(Text, NumbersAreDecimalFiniteAndComplete) {
    EXPECT_EQ(parse_number("+1.5e2"), 150);
    EXPECT_EQ(parse_integer("0100"), 100);
    EXPECT_EQ(parse_integer("1e3"), 1000);
    for (const char* text : {"", "1,5", "2mm", "+-1", "nan", "inf", "1e999", "0x10"}) {
        EXPECT_EQ(parse_number(text), std::nullopt) << text;
    }
    EXPECT_EQ(parse_integer("1.5"), std::nullopt);
    EXPECT_EQ(parse_integer("1e30"), std::nullopt);
}

TEST(Text, FilesLoseTheirByteOrderMarkAndForeignLineEnds) {
    const ScratchFolder folder;
    EXPECT_EQ(read_text_file(folder.write("a", "\xEF\xBB\xBFx\r\ny\rz\n"), 1), "x\ny\nz\n");
}

TEST(Text, Utf16IsReadInEitherByteOrder) {
    using namespace std::string_view_literals;
    EXPECT_EQ(plain_text("\xFF\xFE\xE9\0\r\0\n\0"sv, "a"), "\u00e9\n");
    EXPECT_EQ(plain_text("\xFE\xFF\0\xE9\0\r\0\n"sv, "a"), "\u00e9\n");
}

TEST(Text, AnUnreadableFileIsNamedWithTheCause) {
    const ScratchFolder folder;
    const auto fault = [](const auto& file) {
        return error_from([&] { read_text_file(file, 1); });
    };
    EXPECT_THAT(fault(folder / "gone"), HasSubstr("gone: cannot be read: No such file"));
    EXPECT_THAT(fault(folder.path()), HasSubstr("is a folder"));
    EXPECT_THAT(fault(folder.write("wide", {"x\0y\0", 4})), HasSubstr("not UTF-8"));
    EXPECT_THAT(fault(folder.write("big", std::string(2'000'000, 'x'))), HasSubstr("than 1 MB"));
}

constexpr int draws = 20'000;

/// The Kolmogorov-Smirnov statistic, which chance takes past 1.95 once in a thousand trials.
template <class Draw, class Cdf>
double distance_from(Cdf cdf, Draw draw) {
    std::vector<double> shares(draws);
    for (int i = 0; i < draws; ++i) shares[i] = cdf(draw(i));
    std::ranges::sort(shares);
    double widest = 0;
    for (int i = 0; i < draws; ++i) {
        widest = std::max(widest, std::abs(shares[i] - (i + 0.5) / draws));
    }
    return widest * std::sqrt(draws);
}

TEST(Random, IsUniformAlongAStreamAndAcrossNeighbouringKeys) {
    const auto cdf = [](double x) { return (x - 2) / 3; };
    Random stream(1);
    EXPECT_LT(distance_from(cdf, [&](int) { return stream.uniform(2, 5); }), 1.95);
    EXPECT_LT(distance_from(cdf, [](int tick) { return Random(1, tick).uniform(2, 5); }), 1.95);
}

TEST(Random, ExponentialAndNormalDrawsFollowTheirLaws) {
    Random random(2);
    EXPECT_LT(distance_from([](double x) { return 1 - std::exp(-x); },
                            [&](int) { return random.exponential(); }),
              1.95);
    EXPECT_LT(distance_from([](double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; },
                            [&](int) { return random.normal(); }),
              1.95);
}

TEST(Random, PoissonCountsFollowTheirLaw) {
    constexpr double mean = 2.5;
    Random random(3);
    std::vector<int> counts(draws);
    for (int& count : counts) count = random.poisson(mean);
    for (int k = 0; k < 8; ++k) {
        const double expected = draws * std::exp(-mean) * std::pow(mean, k) / std::tgamma(k + 1);
        EXPECT_NEAR(std::ranges::count(counts, k), expected, 4 * std::sqrt(expected)) << k;
    }
    EXPECT_EQ(random.poisson(0), 0);
}

TEST(Random, DependsOnTheKeyAndItsOrderAlone) {
    // If this value changed, so would the water of every shot.
    EXPECT_EQ(Random(1, 2).bits(), 0x6044f66d266102e1U);
    EXPECT_NE(Random(1, 2).bits(), Random(2, 1).bits());
    EXPECT_NE(Random(1).bits(), Random(1, 0).bits());
}

}  // namespace
}  // namespace rainshot
