#include "io/output/sink.h"

#include <algorithm>

namespace rainshot {

int Delivery::most_at_once() const {
    size_t planes = 4;
    for (const Pass pass : layers) planes += info_of(pass).channels.size();
    const double frame_bytes = static_cast<double>(planes * sizeof(float)) * width * height;
    return static_cast<int>(std::max(1.0, std::min<double>(1e9 / frame_bytes, frames.size())));
}

}  // namespace rainshot
