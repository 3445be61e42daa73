#pragma once

#include "light/optics/pane_projection.h"
#include "water/simulation/water.h"

namespace rainshot {

/// A row for every id that a frame can show, in ascending order. A stream shares its runner's row,
/// and has its own once the runner has gone.
std::vector<DropRecord> records_of(const Water& water, bool film, const PaneProjection& projection);

}  // namespace rainshot
