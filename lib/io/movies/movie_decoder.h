#pragma once

#include <optional>
#include <vector>

#include "io/movies/picture_order.h"

namespace rainshot {

/// Decodes a movie's pictures in any order. Every fault is an Error.
class MovieDecoder {
public:
    /// Reads through `file`, which must outlive it.
    explicit MovieDecoder(MovieFile& file);

    const Timeline& timeline() const { return order_.timeline(); }
    /// Valid until the next call. A packet that codes no picture leaves the one before on screen.
    const AVFrame& frame(int index);

private:
    struct Decoded {
        FrameHandle frame;
        int index;
    };

    /// One pass of a decoder over the packets, from an entry.
    struct Run {
        CodecHandle codec;
        int entry = 0;
        int next = 0;                ///< The packet to send.
        int end = 0;                 ///< The packet to stop before.
        std::optional<int> count{};  ///< The next picture's index, once it is known.
        std::vector<int> recent{};   ///< The packets of the pictures since the last keyframe.
        std::optional<Decoded> shown{};
        std::optional<Decoded> ahead{};
    };

    PictureOrder find_order();
    void check_ending();
    int entry_for(int index) const;
    Run start(int entry) const;
    bool advance(Run& run, int index);
    std::optional<Decoded> next_picture(Run& run);
    std::optional<int> counted_index(Run& run, const AVFrame& frame) const;
    template <class Excused>
    FrameHandle next_frame(Run& run, Excused excused);

    MovieFile& file_;
    PacketList list_;
    PictureOrder order_;
    std::optional<Run> run_;  ///< None after a failure.
};

}  // namespace rainshot
