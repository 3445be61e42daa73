#include "job/pipeline/frame_loop.h"

#include <tbb/parallel_pipeline.h>

#include <algorithm>

#include "job/pipeline/undisturbed.h"

namespace rainshot {

void deliver(FrameSource& source, std::span<const std::unique_ptr<FrameSink>> sinks,
             const Delivery& delivery, Stats& stats, Progress& progress) {
    using enum tbb::filter_mode;
    const bool parallel_frames =
        !source.ordered() || !std::ranges::all_of(sinks, &FrameSink::ordered);
    // Frames leave in order, so the oldest slot is always free.
    std::vector<Frame> slots(
        std::min(delivery.most_at_once(), parallel_frames ? delivery.threads + 1 : 2));
    const auto frame_of = [&](size_t index) -> Frame& { return slots[index % slots.size()]; };
    const auto show = [&](double done) {
        progress.update("frames", done, static_cast<double>(delivery.frames.size()));
    };
    stats.end_setup();
    source.start(slots.size(), delivery.frames.front(), stats, progress);

    const auto write = [&](size_t index, bool ordered) {
        stats.charge(Stats::Phase::write, [&] {
            undisturbed([&] {
                for (const auto& sink : sinks) {
                    if (sink->ordered() == ordered) sink->write(frame_of(index));
                }
            });
        });
    };
    size_t begun = 0;
    const auto begin = [&](tbb::flow_control& flow) {
        if (begun == delivery.frames.size() || (begun > 0 && progress.abandoned())) {
            flow.stop();
        } else {
            stats.charge(Stats::Phase::simulate, [&] {
                source.begin(begun % slots.size(), delivery.frames[begun], progress);
            });
        }
        return begun++;
    };
    const auto fetch = [&](size_t index) {
        undisturbed([&] { source.fetch(index % slots.size()); });
        return index;
    };
    const auto make = [&](size_t index) {
        undisturbed([&] {
            source.make(index % slots.size(), frame_of(index), [&](double done) {
                progress.throw_if_abandoned();
                show(static_cast<double>(index) + done);
            });
        });
        frame_of(index).number = delivery.frames[index];
        return index;
    };
    const auto write_files = [&](size_t index) {
        write(index, false);
        return index;
    };
    const auto write_movies = [&](size_t index) {
        write(index, true);
        stats.count_frame();
        show(static_cast<double>(index + 1));
    };
    tbb::parallel_pipeline(
        slots.size(),
        tbb::make_filter<void, size_t>(serial_in_order, begin) &
            tbb::make_filter<size_t, size_t>(serial_in_order, fetch) &
            tbb::make_filter<size_t, size_t>(source.ordered() ? serial_in_order : parallel, make) &
            tbb::make_filter<size_t, size_t>(parallel, write_files) &
            tbb::make_filter<size_t, void>(serial_in_order, write_movies));
    stats.charge(Stats::Phase::write, [&] {
        for (const auto& sink : sinks) sink->finish();
    });
}

}  // namespace rainshot
