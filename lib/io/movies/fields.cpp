#include "io/movies/fields.h"

#include <tbb/parallel_for.h>

namespace rainshot {
namespace {

bool is_interlaced(const AVFrame& frame) {
#ifdef AV_FRAME_FLAG_INTERLACED
    return (frame.flags & AV_FRAME_FLAG_INTERLACED) != 0;
#else
    return frame.interlaced_frame != 0;
#endif
}

Plane with_fields_blended(const Plane& woven) {
    Plane blended = Plane::unfilled(woven.width(), woven.height());
    tbb::parallel_for(0, woven.height(), [&](int y) {
        const float* above = woven.row(y > 0 ? y - 1 : 1);
        const float* below = woven.row(y + 1 < woven.height() ? y + 1 : y - 1);
        for (int x = 0; x < woven.width(); ++x)
            blended.at(x, y) = woven.at(x, y) / 2 + (above[x] + below[x]) / 4;
    });
    return blended;
}

}  // namespace

void blend_any_fields(const AVFrame& frame, Picture& picture) {
    if (!is_interlaced(frame) || frame.height < 2) return;
    for (Plane& plane : picture.image.channels) plane = with_fields_blended(plane);
    if (!picture.alpha.empty()) picture.alpha = with_fields_blended(picture.alpha);
}

}  // namespace rainshot
