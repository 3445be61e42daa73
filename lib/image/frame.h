#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/drop_record.h"
#include "image/image.h"

namespace rainshot {

/// An extra EXR channel, such as "mask.Y".
struct PassChannel {
    std::string name;
    Plane values;
    bool full_float = false;  ///< Half precision would spoil it.
};

/// Everything that a sink may write for one frame.
struct Frame {
    int number = 1;
    Image colour;
    bool roll_off = false;  ///< Display formats compress highlights instead of clipping them.
    std::vector<PassChannel> passes;
    std::vector<DropRecord> drops;

    /// A hash of the inputs of each tile, row by row: where two frames have the same stamp they
    /// have the same pixels. Empty when nothing is known.
    std::vector<uint64_t> stamps;
};

}  // namespace rainshot
