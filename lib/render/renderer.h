#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "image/frame.h"
#include "optics/camera.h"
#include "surface/surface.h"
#include "world/world.h"

namespace rainshot {

enum class Quality : uint8_t { draft, final, reference };
inline constexpr std::array<std::string_view, 3> quality_names = {"draft", "final", "reference"};

struct RenderSettings {
    std::optional<int> samples;
    Curve shutter_angle = 180.0_deg;
};

void describe(Schema& schema, RenderSettings& render);

/// All that one frame shows.
struct Moment {
    const Camera& camera;
    const World& world;
    const Surface& surface;
    Rgb room;  ///< The radiance of everything on the camera's side.
    /// Told the share done, from any thread, by a renderer that takes long over one frame.
    std::function<void(double)> report = [](double /*done*/) {};
};

/// The water's share of each pixel and the drop that has most of it, where they were asked for.
struct PassPlanes {
    Plane* mask = nullptr;
    Plane* id = nullptr;
};

/// Makes frames, one at a time. It may keep results from frame to frame, but only by value:
/// each frame is what a new renderer would make.
class Renderer {
public:
    explicit Renderer(std::vector<Pass> passes) : passes_(std::move(passes)) {}
    virtual ~Renderer() = default;

    /// `frame` is new, or holds an earlier result of this renderer whose tiles may be kept.
    void render(const Moment& moment, Frame& frame);

private:
    virtual void trace(const Moment& moment, const PassPlanes& passes, Frame& frame) = 0;

    std::vector<Pass> passes_;
};

std::unique_ptr<Renderer> make_renderer(Quality quality, const RenderSettings& settings,
                                        std::vector<Pass> passes);

}  // namespace rainshot
