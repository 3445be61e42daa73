#pragma once

#include "base/core/cache.h"
#include "light/environment/environment.h"
#include "light/optics/camera.h"
#include "light/optics/lens_blur.h"

namespace rainshot {

/// The environment through a raster, in focus.
struct SharpView {
    Environment environment;
    Raster raster;
    bool for_blurring = false;

    Image make() const { return environment.view(raster, for_blurring); }
    bool operator==(const SharpView&) const = default;
};

/// The environment as a lens blurs it.
struct BlurredView {
    Shared<Image> sharp;
    Shared<LensBlur> blur;

    Image make() const;
    bool operator==(const BlurredView&) const = default;
};

/// Keeps the parts of a BlurredView, which last through much of a focus pull. Wide blurs are made
/// on coarser pixels, so the cost does not grow with the radius.
class LensView {
public:
    BlurredView of(const Environment& environment, const Camera& camera);

private:
    Cache<SharpView> sharp_;
    Cache<LensBlur::Inputs> blur_;
};

/// The environment through `raster`, each point spread by a Gaussian in slope.
Image gaussian_blurred_view(const Environment& environment, const Raster& raster, double sigma);

}  // namespace rainshot
