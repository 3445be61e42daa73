#pragma once

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace rainshot {

/// Runs one stage of the pipeline in isolation. While it waits for its own parallel work, its
/// thread takes up no other stage. Nor does another's failure cut that work short, which TBB would
/// do silently, leaving half a result in a cache.
template <class Work>
void undisturbed(const Work& work) {
    tbb::task_group_context apart(tbb::task_group_context::isolated);
    tbb::this_task_arena::isolate(
        [&] { tbb::parallel_for(0, 1, [&](int /*only*/) { work(); }, apart); });
}

}  // namespace rainshot
