#pragma once

#include <Eigen/Core>
#include <array>
#include <filesystem>
#include <vector>

#include "base/params/schema.h"
#include "light/scene/settings.h"

// What the scene formats have in common.
namespace rainshot {

inline constexpr double largest_coordinate = 1e9;
inline constexpr Range field_of_view_range{0.01, 179.9, unit::deg};
inline constexpr int largest_side = 16384;
inline constexpr size_t most_elements = 200'000;

struct NamedFile {
    std::filesystem::path path;
    Location where;
};

struct ImportedScene {
    SceneSettings settings;
    std::array<int, 2> resolution{};
    std::vector<NamedFile> meshes;  ///< A parser opens none of them.
};

inline Curve3 constant(const Eigen::Vector3d& value) {
    return {value.x(), value.y(), value.z()};
}

/// Leaves out a shape of no size, which other tracers accept and never draw.
void add_object(SceneSettings& scene, ObjectSettings object);

/// These formats give a direction alone. The point looked at is put at the objects' median depth,
/// which suits focusing and orbiting, so call this after adding them.
void aim_camera(SceneSettings& scene, const Eigen::Vector3d& eye, const Eigen::Vector3d& direction);

}  // namespace rainshot
