#include "io/movies/picture_order.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "base/core/error.h"

namespace rainshot {
namespace {

using Packet = PacketList::Packet;

/// Makes the clock run on where it jumps back, or ahead by over ten seconds, as FFmpeg's does.
void close_joins(std::vector<Packet>& packets, double tick) {
    int64_t shift = 0;
    const Packet* previous = nullptr;
    int64_t step = 1;
    for (Packet& packet : packets) {
        if (packet.dts != AV_NOPTS_VALUE) {
            if (previous != nullptr) {
                const int64_t gap = packet.dts + shift - previous->dts;
                const int64_t apart = &packet - previous;
                if (gap < 0 || static_cast<double>(gap) * tick > 10) {
                    shift += step * apart - gap;
                } else {
                    step = gap / apart;
                }
            }
            packet.dts += shift;
            previous = &packet;
        }
        if (packet.pts != AV_NOPTS_VALUE) packet.pts += shift;
    }
}

/// Makes each edit begin where the last one ends. FFmpeg places one that begins between keyframes a
/// few frames early or late. The pictures that lead up to an edit set the clock back.
void close_edits(std::vector<Packet>& packets) {
    const auto sets_back = [](const Packet& before, const Packet& after) {
        return after.dts < before.dts;
    };
    int64_t end = AV_NOPTS_VALUE;
    for (auto first = packets.begin(); first != packets.end();) {
        auto after = std::adjacent_find(first, packets.end(), sets_back);
        if (after != packets.end()) ++after;
        const std::span edit(std::exchange(first, after), after);
        int64_t start = INT64_MAX;
        for (const Packet& packet : edit) {
            if (packet.shown) start = std::min(start, packet.pts);
        }
        const int64_t shift = end == AV_NOPTS_VALUE || start == INT64_MAX ? 0 : end - start;
        for (Packet& packet : edit) {
            packet.pts += shift;
            if (packet.shown) end = std::max(end, packet.pts + packet.duration);
        }
    }
}

/// Whether all are there, and most differ from the one before.
bool are_usable(const std::vector<int64_t>& times) {
    size_t repeats = 0;
    for (size_t i = 1; i < times.size(); ++i) repeats += times[i] == times[i - 1] ? 1 : 0;
    return !std::ranges::contains(times, AV_NOPTS_VALUE) && 2 * repeats < times.size();
}

/// Gives missing times the usual spacing, and all of them if they are of no use.
void fill_in(std::vector<int64_t>& times, double period) {
    const auto after = [&](int64_t time, ptrdiff_t frames) {
        return time + std::llround(static_cast<double>(frames) * period);
    };
    auto known = std::ranges::find_if(times, [](int64_t time) { return time != AV_NOPTS_VALUE; });
    for (auto time = times.begin(); known != times.end() && time != times.end(); ++time) {
        if (*time == AV_NOPTS_VALUE) {
            *time = after(*known, time - known);
        } else {
            known = time;
        }
    }
    if (are_usable(times) && std::ranges::is_sorted(times)) return;
    std::ranges::generate(times, [&, frames = 0]() mutable { return after(0, frames++); });
}

}  // namespace

PictureOrder::PictureOrder(const MovieFile& file, const PacketList& list,
                           const std::vector<int>& lost)
    : timeline_(arrange(file, list, lost)) {}

Timeline PictureOrder::arrange(const MovieFile& file, const PacketList& list,
                               const std::vector<int>& lost) {
    const double tick = av_q2d(file.video().time_base);
    const std::vector<FrameRate> rates = file.declared_rates();
    std::vector<Packet> packets = list.packets();
    if (file.is_joinable()) close_joins(packets, tick);
    if (file.is("mov")) close_edits(packets);

    std::vector<int64_t> decoded_at;
    for (const Packet& packet : packets) {
        if (!packet.shown) continue;
        times_.push_back(packet.pts);
        decoded_at.push_back(packet.dts);
    }
    // Pictures that are reordered but stamped in the order of the file were stamped blindly.
    // MPEG-PS stamps only some of them, and FFmpeg guesses the rest.
    const bool blind = file.video().codecpar->video_delay > 0 && std::ranges::is_sorted(times_);
    const bool guessed = file.is("mpeg");
    const bool usable = are_usable(times_) && !guessed;
    stamped_ = usable && !blind;

    for (const int number : lost) packets[number].shown = false;
    for (int number = 0; number < std::ssize(packets); ++number) {
        shown_.push_back(packets[number].shown);
        ranks_.push_back(static_cast<int>(numbers_.size()));
        if (packets[number].shown) numbers_.push_back(number);
    }
    if (numbers_.empty()) throw Error("the movie has no frames");
    const int last_in_file = numbers_.back();

    if (stamped_) {
        std::ranges::stable_sort(numbers_, {}, [&](int number) { return packets[number].pts; });
        times_.clear();
        for (const int number : numbers_) {
            ranks_[number] = count();
            times_.push_back(packets[number].pts);
        }
    } else {
        if (!usable) {
            // A picture is shown as it leaves the decoder, which holds a few back.
            const int delay = file.video().codecpar->video_delay;
            decoded_at.insert(decoded_at.end(), delay, AV_NOPTS_VALUE);
            times_.assign(decoded_at.begin() + delay, decoded_at.end());
        }
        fill_in(times_, 1 / (rates.empty() ? FrameRate() : rates.front()).per_second() / tick);
        times_.erase(times_.begin(), times_.end() - std::ssize(numbers_));
    }
    // Durations follow the order of the file, so the last one counts only if it is also shown last.
    return {times_, numbers_.back() == last_in_file ? packets[last_in_file].duration : 0, tick,
            rates};
}

}  // namespace rainshot
