#pragma once

#include <optional>
#include <vector>

#include "base/image/image.h"
#include "base/image/passes.h"
#include "io/color/colour_space.h"

namespace rainshot {

/// The picture or one pass, at the size and in the primaries that an EXR stores. It copies only
/// what must change, so `source` must outlive it.
class ExrLayer {
public:
    ExrLayer(std::optional<Pass> of_pass, std::vector<const Plane*> source, std::array<int, 2> size,
             const std::optional<ColourSpace::Matrix>& from_rec709);
    ExrLayer(const ExrLayer&) = delete;
    ExrLayer& operator=(const ExrLayer&) = delete;

    bool is_light() const { return !pass || info_of(*pass).holds == PassInfo::Holds::light; }

    std::optional<Pass> pass;
    std::vector<const Plane*> planes;

private:
    std::vector<Plane> changed_;
};

}  // namespace rainshot
