#pragma once

#include "base/image/image.h"

// Bump maps and normal maps both become slope maps, because slopes can be averaged into mip levels.
// Red and green hold x / z and y / z of the tangent-space normal, with y towards the texture's top.
namespace rainshot::scene {

/// Undoes the sRGB decoding, because bump and normal maps hold data and not light.
Picture as_stored(Picture picture);

Picture slopes_from_heights(const Picture& heights);
Picture slopes_from_normals(Picture normals);

/// Both textures tile seamlessly. Marble is 1 in its veins and near 0 between them.
Picture marble_veins();
Picture dimple_heights();

}  // namespace rainshot::scene
