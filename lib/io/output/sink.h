#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "base/core/frame_list.h"
#include "base/core/frame_rate.h"
#include "base/image/frame.h"
#include "base/image/row_transform.h"
#include "io/files/seal.h"
#include "io/output/audio_source.h"
#include "io/output/movie_step.h"
#include "io/output/output_settings.h"

namespace rainshot {

/// How many files were found in each state.
using Tally = std::map<FileState, int>;

/// What a file needs from each frame.
enum class Content : uint8_t { pixels, drops };

/// A hash of everything that a frame's pixels or drops depend on.
using FrameFingerprint = std::function<std::string(int number, Content content)>;

/// Takes frames in ascending order. Destroying it before `finish` leaves no partial file.
class FrameSink {
public:
    virtual ~FrameSink() = default;
    /// Keeps the files that are whole and current: from now on `write` skips their frames.
    /// Returns the frames that it still needs.
    virtual FrameList resume(Tally& tally) = 0;
    virtual void write(const Frame& frame) = 0;
    virtual void finish() = 0;
    /// False if `write` may be called for any frames at once.
    virtual bool ordered() const = 0;
};

/// What a sink is about to be given.
struct Delivery {
    int width = 0;
    int height = 0;
    FrameRate rate;
    FrameList frames;
    int threads = 1;
    std::vector<std::filesystem::path> inputs;  ///< Files that must not be overwritten.
    std::vector<Pass> layers;                   ///< The passes that go into the picture's own EXR.
    std::string shot;                           ///< As YAML, for EXRs to record.
    RowTransform view;                          ///< For display formats. Empty for the sRGB curve.
    std::optional<AudioSource> audio;
    FrameFingerprint fingerprint;  ///< Empty for files that need no seal.
    MovieStep movies = MovieStep::encode;
    std::filesystem::path report;  ///< Another file that the run writes, if any.

    /// How many frames may be under way at once, within a gigabyte.
    int most_at_once() const;
};

}  // namespace rainshot
