#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "core/frame_list.h"
#include "core/frame_rate.h"
#include "image/frame.h"
#include "image/row_transform.h"
#include "media/audio_source.h"
#include "media/movie_step.h"
#include "media/output_settings.h"
#include "media/seal.h"

namespace rainshot {

/// How many files were found in each state.
using Tally = std::map<FileState, int>;

/// What a file needs from each frame.
enum class Content : uint8_t { pixels, drops };

/// Stands for everything that makes that content of a frame.
using FrameFingerprint = std::function<std::string(int number, Content content)>;

/// Takes frames in ascending order. Destroying it before `finish` leaves no partial file.
class FrameSink {
public:
    virtual ~FrameSink() = default;
    /// Keeps the files that are whole and current: from now on `write` passes over their frames.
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

/// By the extension of `path`. Throws Error for one that we do not write.
Content content_of(const std::filesystem::path& path);
bool is_movie(const std::filesystem::path& path);

/// Picks the writer by extension, and refuses at once whatever could not be delivered.
/// It writes `pass` alone if one is given, and otherwise the picture.
std::unique_ptr<FrameSink> open_sink(const std::filesystem::path& path, const Delivery& delivery,
                                     const OutputSettings& settings, std::optional<Pass> pass = {});

}  // namespace rainshot
