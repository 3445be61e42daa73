#pragma once

#include <optional>

#include "job/pipeline/assets.h"
#include "light/environment/atmosphere.h"
#include "light/environment/inferred_light.h"
#include "light/environment/texture.h"
#include "light/optics/raster.h"

// The inputs from which the textures of an environment are made.
namespace rainshot {

/// One frame of a photograph, a panorama or footage.
struct PictureTexture {
    SourceFrame source;
    std::optional<double> highlight_stops{};
    Atmosphere atmosphere{};

    Texture make() const;
    bool operator==(const PictureTexture&) const = default;
};

/// One frame of a picture, as it was read.
struct PlainPicture {
    SourceFrame source;

    Picture make() const { return source.read(); }
    bool operator==(const PlainPicture&) const = default;
};

/// How many rays a scene gets for each pixel, and whether only where neighbours differ.
struct SceneSampling {
    int samples;
    bool adaptive;

    bool operator==(const SceneSampling&) const = default;
};

/// A view of a 3D scene.
struct SceneTexture {
    SceneAsset scene;
    int frame;
    Raster raster;  ///< For an equirect, its step is in radians.
    SceneProjection projection;
    SceneSampling sampling;
    Eigen::Matrix3d rotation = Eigen::Matrix3d::Identity();
    Atmosphere atmosphere{};

    Texture make() const;
    bool operator==(const SceneTexture&) const = default;
};

}  // namespace rainshot
