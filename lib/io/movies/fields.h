#pragma once

#include "base/image/image.h"
#include "io/movies/libav.h"

namespace rainshot {

/// If `frame` is interlaced, mixes the two fields of its `picture` evenly, as one longer exposure
/// would. What moves is otherwise a comb, which a drop magnifies.
void blend_any_fields(const AVFrame& frame, Picture& picture);

}  // namespace rainshot
