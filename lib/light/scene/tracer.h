#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/core/vector.h"
#include "base/image/image.h"
#include "light/scene/settings.h"

namespace rainshot {

/// Flat triangles, three corners each. One with corners a, b, c faces (b - a) x (c - a).
struct Mesh {
    std::vector<std::array<float, 3>> corners;
};

/// Supplies what a scene names by path. Each throws Error, and is called only while a tracer is
/// being made.
struct SceneAssets {
    std::function<Mesh(const std::filesystem::path&)> mesh;
    /// Returns linear light. The tracer undoes the decoding for bump and normal maps.
    std::function<Picture(const std::filesystem::path&)> picture;
};

/// A pinhole in the scene camera's place and with its aim, in place of its own lens. An equirect
/// has that aim at its centre.
struct SceneView {
    SceneProjection projection = SceneProjection::perspective;
    double field_of_view = 50.0_deg;  ///< It is horizontal, and pixels are square.
    /// Turns it from that aim. The columns are its right, up and ahead.
    Eigen::Matrix3d rotation = Eigen::Matrix3d::Identity();
};

struct SceneRequest {
    double frame = 1;
    int width = 0;
    int height = 0;
    /// Each pixel gets this many rays. With 1 the ray goes through its centre, with no depth of
    /// field and no filtering.
    int samples = 16;
    /// Adaptive supersampling refines only pixels that differ from a neighbour. Depth of field
    /// turns it off.
    bool adaptive = true;
    std::optional<SceneView> view;
    /// A light's ball whose angular radius is below this many radians is drawn this large and
    /// dimmer, so that rays cannot miss it.
    double smallest_ball = 0;
    /// It is called, on any thread, with the fraction of the supersampling that is done. It may
    /// throw.
    std::function<void(double)> report = [](double /*done*/) {};
};

/// A Whitted ray tracer. Its pictures depend on the settings and the request alone.
class SceneTracer {
public:
    /// Loads and indexes the meshes and textures, once for all frames. Throws Error.
    SceneTracer(SceneSettings settings, const SceneAssets& assets);
    SceneTracer(SceneTracer&&) noexcept;
    SceneTracer& operator=(SceneTracer&&) noexcept;
    ~SceneTracer();

    /// Whether frames can differ.
    bool animated() const;
    /// Whether its light can be brighter than white, so that highlights should roll off.
    bool hdr() const;

    /// Returns linear light. Several threads may call it at once.
    Image render(const SceneRequest& request) const;

private:
    struct State;
    std::unique_ptr<const State> state_;
};

}  // namespace rainshot
