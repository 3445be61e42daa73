#pragma once

#include <string>

#include "base/image/image.h"

namespace rainshot {

/// One line of text as coverage, in a plane of this size. What does not fit is cut off.
Plane lettering(const std::string& text, int width, int height);

}  // namespace rainshot
