#pragma once

#include "base/image/image.h"

// Pictures for surfaces. Every kind of bump becomes a map of tilts, which can be averaged: red and
// green are the normal's lean to the picture's right and top, over its height.
namespace rainshot::scene {

/// The values that the picture's file held.
Picture as_stored(Picture picture);

Picture slopes_from_heights(const Picture& heights);
Picture slopes_from_normals(Picture normals);

/// Both join up with themselves on all sides. Marble is 1 in its veins and near 0 between them.
Picture marble_veins();
Picture dimple_heights();

}  // namespace rainshot::scene
