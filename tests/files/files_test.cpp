#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/file.h>
#include <unistd.h>

#include "io/files/overwrite.h"
#include "io/files/png_chunk.h"
#include "io/files/seal.h"
#include "io/files/temporary_file.h"
#include "support/scratch_folder.h"

namespace rainshot {
namespace {

TEST(Seal, TellsCurrentFromMissingStaleAndDamagedInEveryPlace) {
    using enum SealPlace;
    const std::string fingerprint(32, 'a');
    for (const SealPlace place : {after_end, png_text, jpeg_comment, movie_box, beside}) {
        SCOPED_TRACE(static_cast<int>(place));
        const ScratchFolder folder;
        const auto path = folder / "frame";
        EXPECT_EQ(state_of(path, place, fingerprint), FileState::missing);
        PendingFile file(path);
        file.write("pixels" + PngChunk{"IEND", ""}.bytes());
        EXPECT_FALSE(exists(path));
        commit_sealed(file, place, fingerprint);
        EXPECT_EQ(state_of(path, place, fingerprint), FileState::current);
        EXPECT_EQ(state_of(path, place, std::string(32, 'b')), FileState::stale);
        folder.write("frame", bytes_of(path).replace(0, 1, "P"));
        EXPECT_EQ(state_of(path, place, fingerprint), FileState::damaged);
    }
}

TEST(PendingFile, LeavesItsBytesUnlockedAndOutlivesTheCleanUp) {
    const ScratchFolder folder;
    PendingFile file(folder / "frame");
    file.write("pixels");
    const int again = ::open(file.temporary().c_str(), O_RDWR | O_CLOEXEC);
    EXPECT_EQ(::flock(again, LOCK_EX | LOCK_NB), 0);
    ::close(again);
    remove_dead_temporaries(file.temporary().parent_path());
    file.commit();
    EXPECT_EQ(bytes_of(folder / "frame"), "pixels");
}

TEST(PendingFile, WritesThroughAChainOfLinksThatLeadsToNothingYet) {
    const ScratchFolder folder;
    const std::string fingerprint(32, 'a');
    std::filesystem::create_symlink("second", folder / "first");
    std::filesystem::create_symlink("new/table", folder / "second");
    PendingFile file(folder / "first");
    file.write("drops");
    commit_sealed(file, SealPlace::beside, fingerprint);
    EXPECT_TRUE(is_symlink(folder / "first") && is_symlink(folder / "second"));
    EXPECT_EQ(bytes_of(folder / "new/table"), "drops");
    for (const char* name : {"first", "new/table"})
        EXPECT_EQ(state_of(folder / name, SealPlace::beside, fingerprint), FileState::current);
}

TEST(PendingFile, RefusesACircleOfLinks) {
    const ScratchFolder folder;
    std::filesystem::create_symlink("self", folder / "self");
    EXPECT_THAT(error_from([&] { const PendingFile file(folder / "self"); }),
                testing::HasSubstr("self: cannot write"));
}

TEST(Overwrite, IsRefusedThroughALinkAndForAnyFrameOfAPattern) {
    const ScratchFolder folder;
    const std::array inputs{folder.write("f.2.png", "")};
    create_symlink(inputs[0], folder / "link.png");
    const auto refusal = [&](const char* name, const FrameList& frames) {
        return error_from([&] { refuse_to_overwrite(inputs, folder / name, frames); });
    };
    EXPECT_THAT(refusal("new/../link.png", {}), testing::HasSubstr("would overwrite an input"));
    std::filesystem::create_symlink("new/../f.2.png", folder / "dangling.png");
    EXPECT_THAT(refusal("dangling.png", {}), testing::HasSubstr("would overwrite an input"));
    EXPECT_THAT(refusal("f.#.png", {1, 2}), testing::HasSubstr("f.2.png: "));
    EXPECT_EQ(refusal("f.#.png", {1, 3}), "no error");
}

}  // namespace
}  // namespace rainshot
