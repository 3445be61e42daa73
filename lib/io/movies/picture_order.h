#pragma once

#include <vector>

#include "io/input/timeline.h"
#include "io/movies/packet_list.h"

namespace rainshot {

/// Which picture each packet of a movie becomes, and when that is shown.
class PictureOrder {
public:
    /// `lost` are the numbers of packets that give no picture although they seem to. Throws Error
    /// if no picture is left.
    PictureOrder(const MovieFile& file, const PacketList& list, const std::vector<int>& lost);

    /// Whether timestamps give the order. If not, only decoding shows it, and pictures are counted
    /// from a keyframe as they come out.
    bool is_stamped() const { return stamped_; }
    int count() const { return static_cast<int>(times_.size()); }
    bool is_shown(int number) const { return shown_[number]; }
    /// How many pictures come before the packet's: on screen if `is_stamped`, else in the file.
    int rank_of(int number) const { return ranks_[number]; }
    /// The packet of that rank.
    int packet_of(int rank) const { return numbers_[rank]; }

    const Timeline& timeline() const { return timeline_; }

private:
    Timeline arrange(const MovieFile& file, const PacketList& list, const std::vector<int>& lost);

    bool stamped_ = false;
    std::vector<bool> shown_;
    std::vector<int> ranks_;
    std::vector<int> numbers_;
    std::vector<int64_t> times_;
    Timeline timeline_;
};

}  // namespace rainshot
