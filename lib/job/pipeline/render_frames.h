#pragma once

#include "job/pipeline/frame_loop.h"
#include "job/pipeline/request.h"
#include "job/pipeline/reuse.h"
#include "job/shot/shot.h"

// Frames from settings and assets alone. No file is read or written.
namespace rainshot {

/// `assets` and `reuse` must outlive it.
std::unique_ptr<FrameSource> frame_source(const Shot& shot, const Assets& assets,
                                          const RenderRequest& request, Reuse& reuse);

/// Hands each frame of the request to `take`, in order.
void render_frames(const Shot& shot, const Assets& assets, const RenderRequest& request,
                   Reuse& reuse, Stats& stats, Progress& progress,
                   const std::function<void(const Frame&)>& take);

}  // namespace rainshot
