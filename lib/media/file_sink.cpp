#include "media/file_sink.h"

#include <fmt/format.h>

#include "core/error.h"
#include "media/frame_pattern.h"

namespace rainshot {
namespace {

class FileSink final : public FrameSink {
public:
    FileSink(const std::filesystem::path& path, const FrameList& frames, FrameWriter writer)
        : path_(path), pattern_(FramePattern::find_in(path)), writer_(std::move(writer)) {
        if (!pattern_ && frames.size() > 1) {
            throw Error(
                {path.string()},
                fmt::format("one file cannot hold {} frames; put #### in the name for the "
                            "frame number, as in {}.####{}",
                            frames.size(), path.stem().string(), path.extension().string()));
        }
        // Finds an unwritable folder before any rendering is spent.
        if (!frames.empty()) const PendingFile trial(file_for(frames.front()));
    }

    void write(const Frame& frame) override {
        PendingFile file(file_for(frame.number));
        writer_(frame, file);
        file.commit();
    }

    void finish() override {}

    bool ordered() const override { return false; }

private:
    std::filesystem::path file_for(int number) const {
        return pattern_ ? pattern_->file(number) : path_;
    }

    std::filesystem::path path_;
    std::optional<FramePattern> pattern_;
    FrameWriter writer_;
};

}  // namespace

std::unique_ptr<FrameSink> open_file_sink(const std::filesystem::path& path,
                                          const FrameList& frames, FrameWriter writer) {
    return std::make_unique<FileSink>(path, frames, std::move(writer));
}

}  // namespace rainshot
