#include <sys/resource.h>

#include <csignal>

#include "io/tables/drop_table.h"
#include "support/media.h"

namespace rainshot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// While it lives, writes fail as they do on a full disk.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FileSizeLimit(const FileSizeLimit&) = delete;
    FileSizeLimit& operator=(const FileSizeLimit&) = delete;
    ~FileSizeLimit() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit before_{};
};

class Sinks : public testing::Test {
protected:
    std::string refusal(std::string_view name,
                        const Delivery& delivery = delivery_of(16, 16)) const {
        return error_from([&] { open_sink(folder / name, delivery, {}); });
    }

    ScratchFolder folder;
};

TEST_F(Sinks, AFormatThatWouldSpoilAPassIsRefused) {
    const auto refused = [&](const char* name, Pass pass) {
        return error_from([&] { open_sink(folder / name, delivery_of(16, 16), {}, pass); });
    };
    EXPECT_THAT(refused("a.png", Pass::stmap), testing::EndsWith("the stmap pass; use .exr"));
    EXPECT_THAT(refused("a.mp4", Pass::id), HasSubstr("use .exr .png .tif"));
    EXPECT_THAT(refused("a.jpg", Pass::normal), HasSubstr("use .exr .png .tif"));
    EXPECT_THAT(refused("a.csv", Pass::mask), HasSubstr("use .mp4"));
}

TEST_F(Sinks, CsvHoldsTheDropsAndNeedsNoPixels) {
    Frame frame;
    frame.drops = {{.x = 0.01, .y = -0.02, .radius = 0.001, .contact_angle = 1, .id = 7}};
    EXPECT_EQ(bytes_of(save(folder / "a.csv", frame)), drop_table_text(frame.drops));
    EXPECT_EQ(content_of("a.CSV"), Content::drops);
    EXPECT_EQ(content_of("a.mov"), Content::pixels);
}

TEST_F(Sinks, PlaceholdersBecomeFrameNumbersInNewFolders) {
    for (const char* name : {"a/b/f.####.png", "a/b/g%03d.png", "a/b/h%d.png"}) {
        save(folder / name, noise_frame(2, 2), {}, 2);
    }
    save(folder / "a/b/take #2, 100%done.png", noise_frame(2, 2));
    EXPECT_THAT(names_in(folder / "a/b"),
                ElementsAre("f.0001.png", "f.0002.png", "g001.png", "g002.png", "h1.png", "h2.png",
                            "take #2, 100%done.png"));
}

TEST_F(Sinks, WhatCannotWorkIsRefusedOnOpening) {
    EXPECT_THAT(refusal("a.avi"), HasSubstr("one of .mp4 .mov .webm .gif .webp .exr"));
    EXPECT_THAT(refusal("a.png", delivery_of(16, 16, 2)), HasSubstr("as in a.####.png"));
    EXPECT_THAT(refusal("a.##.##.png"), HasSubstr("two places"));
    EXPECT_THAT(refusal("a.####.mp4"), HasSubstr("a movie is one file"));
    EXPECT_THAT(refusal("a.mp4", delivery_of(912, 513)), HasSubstr("912x514 works"));
    EXPECT_THAT(refusal("a.mov", delivery_of(20000, 2)), HasSubstr("at most 16384"));
    EXPECT_THAT(refusal("a.jpg", delivery_of(2, 70000)), HasSubstr("at most 65500"));
    EXPECT_THAT(refusal(std::string(300, 'a') + ".png"), HasSubstr("too long"));
    EXPECT_THAT(names_in(folder.path()), IsEmpty());

    folder.write("taken.png/file", "");
    EXPECT_THAT(refusal("taken.png"), HasSubstr("it is a folder"));
    EXPECT_THAT(refusal("taken.png/file/a.exr"), HasSubstr("a.exr: cannot write"));
    EXPECT_THAT(refusal("taken.png/file/a.mp4"), HasSubstr("a.mp4: cannot write"));
}

TEST_F(Sinks, AFailedWriteIsReportedAndLeavesTheEarlierFileAlone) {
    Frame frame = noise_frame(64, 64);
    frame.drops.resize(100);
    for (const char* name : {"a.exr", "a.png", "a.jpg", "a.tif", "a.csv", "a.mp4", "a.mov"}) {
        const ScratchFolder own;
        const size_t size = file_size(save(own / name, frame));
        for (const size_t room : {size_t{10}, size / 2, size - 1}) {
            const auto path = own.write(name, "earlier");
            const std::string error = error_from([&] {
                const FileSizeLimit limit(room);
                save(path, frame);
            });
            EXPECT_THAT(error, HasSubstr(path.string() + ": cannot write")) << room;
            EXPECT_THAT(names_in(own.path()), ElementsAre(name));
            EXPECT_TRUE(bytes_of(path) == "earlier") << name;
        }
    }
}

}  // namespace
}  // namespace rainshot
