#pragma once

#include "base/core/cache.h"
#include "light/environment/environment.h"
#include "light/optics/camera.h"
#include "light/optics/flow.h"
#include "light/optics/lens_blur.h"

namespace rainshot {

/// The environment through a raster, in focus but for its motion.
struct SharpView {
    Environment environment;  ///< In the camera's coordinates.
    Raster raster;
    bool for_blurring = false;
    Flow flow{};

    Image make() const;
    bool operator==(const SharpView&) const = default;
};

/// The environment as a lens blurs it. Wide blurs are made on coarser pixels, so the cost does not
/// grow with the radius. Between two sizes of pixel it is a blend of both, so that nothing pops.
struct BlurredView {
    struct Level {
        Shared<Image> sharp;
        Shared<LensBlur> blur;

        bool operator==(const Level&) const = default;
    };

    Level finer, coarser;
    float coarser_weight = 0;

    Image make() const;
    bool operator==(const BlurredView&) const = default;
};

/// Keeps the parts of a BlurredView, which last through much of a focus pull.
class LensView {
public:
    BlurredView of(const Environment& environment, const Camera& camera, const Flow& flow = {});

private:
    /// Even and odd levels each have their own.
    std::array<Cache<SharpView>, 2> sharp_;
    std::array<Cache<LensBlur::Inputs>, 2> blur_;
};

/// The environment through `raster`, each point spread by a Gaussian in slope.
Image gaussian_blurred_view(const Environment& environment, const Raster& raster, double sigma,
                            const Flow& flow = {});

}  // namespace rainshot
