#include "job/pipeline/water_history.h"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <atomic>
#include <set>

#include "job/pipeline/undisturbed.h"
#include "water/simulation/bow_wave.h"
#include "water/simulation/patch.h"
#include "water/simulation/placed.h"

namespace rainshot {
namespace {

// A camera that turns back finds this many patches still there.
constexpr size_t most_idle_patches = 16;
// The copies kept for rewinding cover about a square metre in all, which bounds their memory.
constexpr size_t most_copies = 16;

}  // namespace

std::vector<PatchHistory*> WaterHistory::patches_for(const Box& seen) {
    std::set<PatchIndex> needed;
    for (const auto& list :
         {patches_reaching(seen, inputs_.setup.pane), patches_of_running_heroes(inputs_.setup)})
        needed.insert(list.begin(), list.end());
    if (patches_.size() > needed.size() + most_idle_patches)
        std::erase_if(patches_, [&](const auto& entry) { return !needed.contains(entry.first); });

    std::vector<PatchHistory*> patches;
    patches.reserve(needed.size());
    for (const PatchIndex index : needed) {
        patches.push_back(
            &patches_.try_emplace(index, index, inputs_.setup, inputs_.loop).first->second);
    }
    return patches;
}

void WaterHistory::water_at(double time, const Box& seen, double margin, Water& water,
                            Progress& progress) {
    if (inputs_.setup.settings.drops.frozen) {
        if (!frozen_) frozen_ = std::make_unique<FrozenDrops>(inputs_.setup);
        return frozen_->water_at(time, water);
    }
    const std::vector<PatchHistory*> patches = patches_for(seen);
    const size_t copies = inputs_.rewinds ? std::max<size_t>(most_copies / patches.size(), 1) : 0;
    std::atomic<int> finished = 0;
    const auto advance = [&](PatchHistory* patch) {
        patch->go_to(time, stitched_from(seen.grown(margin)), copies,
                     [&](std::optional<double> fraction) {
                         if (fraction) {
                             progress.update("rain", finished + *fraction,
                                             static_cast<double>(patches.size()));
                         }
                         progress.throw_if_abandoned();
                     });
        ++finished;
    };
    // A matte's frames come from one reader, which is for one thread at a time.
    if (patches.size() == 1 || inputs_.setup.density) {
        std::ranges::for_each(patches, advance);
    } else {
        undisturbed([&] { tbb::parallel_for_each(patches, advance); });
    }

    std::vector<const PatchWater*> waters(patches.size());
    std::ranges::transform(patches, waters.begin(),
                           [](const PatchHistory* patch) { return &patch->water(); });
    stitch(waters, inputs_.setup, seen.grown(margin), water);
    show_wiping(inputs_.setup, seen.grown(margin), water);
}

}  // namespace rainshot
