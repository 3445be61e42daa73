#include "io/output/file_sink.h"

#include <gmock/gmock.h>

#include "support/scratch_folder.h"

namespace rainshot {
namespace {

using testing::ElementsAre;

TEST(FileSink, ResumingRewritesOnlyTheFilesWhoseFrameOrEncodingChanged) {
    const ScratchFolder folder;
    std::array<std::string, 3> inputs{"a", "b", "c"};
    Delivery delivery;
    delivery.frames = {0, 1, 2};
    delivery.fingerprint = [&](int number, Content) { return inputs.at(number); };
    OutputLayer layer;
    const auto frames_written = [&] {
        FrameList written;
        const auto sink = open_file_sink(
            folder / "f.#.raw", delivery, layer, Encoding::display, SealPlace::after_end,
            [&](const Frame& frame, PendingFile&) { written.push_back(frame.number); });
        Tally tally;
        sink->resume(tally);
        for (const int number : delivery.frames) sink->write({.number = number});
        return written;
    };
    EXPECT_THAT(frames_written(), ElementsAre(0, 1, 2));
    inputs[1] = "changed";
    EXPECT_THAT(frames_written(), ElementsAre(1));
    ++layer.settings.crf;  // It affects only movies.
    EXPECT_THAT(frames_written(), ElementsAre());
    layer.settings.highlights = Highlights::clip;
    EXPECT_THAT(frames_written(), ElementsAre(0, 1, 2));
}

}  // namespace
}  // namespace rainshot
