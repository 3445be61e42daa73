#pragma once

#include "io/movies/muxer.h"
#include "io/output/sink.h"

namespace rainshot {

/// The sound of a movie: for each of its frames, what the source plays during that frame.
class SoundTrack {
public:
    virtual ~SoundTrack() = default;
    /// Writes as far as the movie's first `frames`, and after its last frame all that is left.
    virtual void write_until(int64_t frames) = 0;
};

/// Adds a stream to `muxer`, which must not have started. Null for a silent movie.
std::unique_ptr<SoundTrack> add_sound_track(Muxer& muxer, const Delivery& delivery,
                                            const OutputSettings& settings);

}  // namespace rainshot
