#include "io/stills/sequence.h"

#include "support/media.h"

namespace rainshot {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Sequences : public testing::Test {
protected:
    void touch(std::initializer_list<std::string_view> names) const {
        for (const std::string_view name : names) folder.write(name, "");
    }
    std::string refusal(std::string_view name) const {
        return error_from([&] { find_sequence(folder / name); });
    }

    ScratchFolder folder;
};

TEST_F(Sequences, AreSortedByNumberWhateverThePaddingOrClutter) {
    touch({"f10.png", "f9.png", "f11.png", "f9.csv", "f10.csv", "poster2.jpg", "._f9.png",
           "._f10.png", ".rainshot-0123.part", "f12.png/notes.txt", "f13.png.bak"});
    for (const char* input : {"", "f####.png", "f%04d.png", "f%d.png"}) {
        const Sequence sequence = find_sequence(folder / input);
        EXPECT_THAT(sequence.frames, ElementsAre(9, 10, 11)) << input;
        EXPECT_THAT(sequence.files,
                    ElementsAre(folder / "f9.png", folder / "f10.png", folder / "f11.png"));
    }
}

TEST_F(Sequences, TheFrameIsTheNumberThatVaries) {
    touch({"sh010.1001_4k.EXR", "sh010.1002_4k.EXR"});
    EXPECT_THAT(find_sequence(folder.path()).frames, ElementsAre(1001, 1002));
}

TEST_F(Sequences, GapsAreNamedAsAFrameList) {
    touch({"f.0001.exr", "f.0003.exr", "f.0008.exr"});
    EXPECT_THAT(refusal(""), testing::EndsWith("missing frames: 2,4-7"));
    EXPECT_THAT(refusal("f.####.exr"), testing::EndsWith("missing frames: 2,4-7"));
}

TEST_F(Sequences, NumbersBelowZeroCountFromTheFirstFrame) {
    touch({"a/f-002.png", "a/f-001.png", "a/f0000.png", "a/f0001.png", "b/f.-2.png", "b/f.-1.png"});
    for (const char* input : {"a", "a/f####.png"}) {
        const Sequence sequence = find_sequence(folder / input, {.first_frame = 11});
        EXPECT_THAT(sequence.frames, ElementsAre(11, 12, 13, 14)) << input;
        EXPECT_EQ(sequence.files.front(), folder / "a/f-002.png");
    }
    EXPECT_EQ(find_sequence(folder / "b").files.front(), folder / "b/f.-2.png");
    touch({"b/f.1.png"});
    EXPECT_THAT(refusal("b"), testing::EndsWith("missing frames: 0"));
}

TEST_F(Sequences, ADashIsUsuallyASeparator) {
    touch({"f-7.png", "f-8.png", "f2.png"});
    for (const char* input : {"", "f-#.png"})
        EXPECT_THAT(find_sequence(folder / input).frames, ElementsAre(7, 8));
    EXPECT_THAT(find_sequence(folder / "f#.png").frames, ElementsAre(2));
}

TEST_F(Sequences, TimestampsGiveOnlyTheOrder) {
    touch({"1403636579813555456.png", "1403636579763555584.png"});
    const Sequence sequence = find_sequence(folder.path());
    EXPECT_THAT(sequence.frames, ElementsAre(1, 2));
    EXPECT_EQ(sequence.files.front(), folder / "1403636579763555584.png");
}

TEST_F(Sequences, AmbiguityIsRefusedWithTheChoices) {
    touch({"f.0001.exr", "f.0002.exr", "f.0001.png", "f.0002.png", "f.2.png"});
    EXPECT_THAT(refusal(""), HasSubstr("f.####.exr, f.####.png"));
    EXPECT_THAT(refusal("f.####.png"),
                AllOf(HasSubstr("f.0002.png"), HasSubstr("f.2.png"), HasSubstr("both frame 2")));
}

TEST_F(Sequences, AnExistingNameIsNeverAPattern) {
    touch({"take##/f.7.png", "f.%04d.png", "f.0001.png", "f.0002.png"});
    EXPECT_THAT(find_sequence(folder / "take##").frames, ElementsAre(7));
    EXPECT_THAT(find_sequence(folder / "f.%04d.png").files, ElementsAre(folder / "f.%04d.png"));
}

TEST_F(Sequences, FindingNothingIsAnError) {
    EXPECT_THAT(refusal(""), HasSubstr("found no numbered pictures"));
    EXPECT_THAT(refusal("f.####.exr"), HasSubstr("found no numbered pictures"));
    EXPECT_THAT(refusal("absent"), HasSubstr("No such file"));
}

TEST_F(Sequences, OurExrsRememberTheirRate) {
    const FrameRate film{24000, 1001};
    save(folder / "f.####.exr", noise_frame(4, 4), {}, 2, film);
    save(folder / "f.####.png", noise_frame(4, 4), {}, 2, film);
    EXPECT_EQ(recorded_rate(find_sequence(folder / "f.####.exr")), film);
    EXPECT_EQ(recorded_rate(find_sequence(folder / "f.####.png")), std::nullopt);
}

}  // namespace
}  // namespace rainshot
