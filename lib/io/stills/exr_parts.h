#pragma once

#include <string>
#include <vector>

namespace rainshot {

struct EncodedPart {
    std::string name;
    std::string bytes;  ///< A whole EXR of scan lines.
};

/// One EXR of all the parts, which are not compressed again. OpenImageIO 2.4 cannot write such a
/// file to memory. A single part is returned as it is.
std::string joined_parts(std::vector<EncodedPart> parts);

}  // namespace rainshot
