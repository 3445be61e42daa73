#include <gmock/gmock.h>

#include "io/files/overwrite.h"
#include "io/files/png_chunk.h"
#include "io/files/seal.h"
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

TEST(Overwrite, IsRefusedThroughALinkAndForAnyFrameOfAPattern) {
    const ScratchFolder folder;
    const std::array inputs{folder.write("f.2.png", "")};
    create_symlink(inputs[0], folder / "link.png");
    const auto refusal = [&](const char* name, const FrameList& frames) {
        return error_from([&] { refuse_to_overwrite(inputs, folder / name, frames); });
    };
    EXPECT_THAT(refusal("new/../link.png", {}), testing::HasSubstr("would overwrite an input"));
    EXPECT_THAT(refusal("f.#.png", {1, 2}), testing::HasSubstr("f.2.png: "));
    EXPECT_EQ(refusal("f.#.png", {1, 3}), "no error");
}

}  // namespace
}  // namespace rainshot
