#include "io/output/file_sink.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>

#include "base/core/error.h"
#include "io/files/frame_pattern.h"

namespace rainshot {
namespace {

class FileSink final : public FrameSink {
public:
    FileSink(const std::filesystem::path& path, const FrameList& frames,
             OutputFingerprint fingerprint, SealPlace place, FrameWriter writer)
        : path_(path),
          pattern_(FramePattern::find_in(path)),
          frames_(frames),
          fingerprint_(std::move(fingerprint)),
          place_(place),
          writer_(std::move(writer)) {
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

    FrameList resume(Tally& tally) override {
        std::vector<FileState> states(frames_.size());
        tbb::parallel_for(size_t{0}, frames_.size(), [&](size_t i) {
            states[i] = state_of(file_for(frames_[i]), place_, fingerprint_of(frames_[i]));
        });
        FrameList needed;
        for (size_t i = 0; i < states.size(); ++i) {
            ++tally[states[i]];
            (states[i] == FileState::current ? kept_ : needed).push_back(frames_[i]);
        }
        return needed;
    }

    void write(const Frame& frame) override {
        if (std::ranges::binary_search(kept_, frame.number)) return;
        PendingFile file(file_for(frame.number));
        writer_(frame, file);
        commit_sealed(file, place_, fingerprint_of(frame.number));
    }

    void finish() override {}

    bool ordered() const override { return false; }

private:
    std::filesystem::path file_for(int number) const {
        return pattern_ ? pattern_->file(number) : path_;
    }

    std::string fingerprint_of(int number) const { return fingerprint_.fingerprint({&number, 1}); }

    std::filesystem::path path_;
    std::optional<FramePattern> pattern_;
    FrameList frames_;
    FrameList kept_;
    OutputFingerprint fingerprint_;
    SealPlace place_;
    FrameWriter writer_;
};

}  // namespace

std::unique_ptr<FrameSink> open_file_sink(const std::filesystem::path& path,
                                          const Delivery& delivery, const OutputLayer& output_layer,
                                          Encoding encoding, SealPlace place, FrameWriter writer) {
    return std::make_unique<FileSink>(path, delivery.frames,
                                      OutputFingerprint(delivery, output_layer, encoding), place,
                                      std::move(writer));
}

}  // namespace rainshot
