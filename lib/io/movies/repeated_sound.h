#pragma once

#include "io/movies/audio_samples.h"
#include "io/movies/sound_track.h"

namespace rainshot {

/// Sound that repeats until the movie has `frames`, of which the delivery's are the loop. A file of
/// sound repeats whole, and that of the plate starts again with the picture.
std::unique_ptr<SoundTrack> add_repeated_sound(Muxer& muxer, const AudioSurvey& survey,
                                               const Delivery& delivery, int64_t frames,
                                               bool of_plate);

}  // namespace rainshot
