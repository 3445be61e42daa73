#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/core/cache.h"
#include "base/core/random.h"
#include "base/image/frame.h"
#include "light/environment/environment.h"
#include "light/optics/camera.h"
#include "water/surface/surface.h"

namespace rainshot {

enum class Quality : uint8_t { draft, final, reference };
inline constexpr std::array<std::string_view, 3> quality_names = {"draft", "final", "reference"};

struct RenderSettings {
    std::optional<int> samples;
    Curve shutter_angle = 180.0_deg;
    Curve dispersion = 0.0;
};

/// The glass as the light meets it.
struct GlazingSettings {
    double thickness = 4.0_mm;
    std::array<Curve, 3> tint = {1.0, 1.0, 1.0};
};

void describe(Schema& schema, RenderSettings& render);
void describe(Schema& schema, GlazingSettings& glazing);

inline Rgb colour_at(const std::array<Curve, 3>& colour, double frame) {
    return Eigen::Array3d(colour[0].at(frame), colour[1].at(frame), colour[2].at(frame))
        .cast<float>();
}

/// All that one frame shows.
struct FrameInputs {
    const Camera& camera;
    const Environment& environment;
    const Surface& surface;
    Rgb room;  ///< The mean radiance of everything on the camera's side.
    /// Where the room is a panorama: the part of its light that varies, mirrored in the pane.
    const Environment* room_view = nullptr;
    Rgb tint =
        Rgb::Ones();  ///< The share of the light from outdoors that the glass does not absorb.
    double dispersion = 0;
    double frame_time = 0;
    /// Told the share done, from any thread, by a renderer that takes long over one frame.
    std::function<void(double)> report = [](double /*done*/) {};

    uint64_t glass_hash() const {
        return hash_of(room[0], room[1], room[2], tint[0], tint[1], tint[2]);
    }
};

/// The planes of each pass of a frame; none for a pass that is not wanted.
class PassPlanes {
public:
    explicit PassPlanes(Frame& frame) {
        for (PassImage& image : frame.passes)
            planes_[static_cast<size_t>(image.pass)] = image.planes;
    }
    std::span<Plane> operator[](Pass pass) const { return planes_[static_cast<size_t>(pass)]; }

private:
    std::array<std::span<Plane>, pass_table.size()> planes_;
};

/// Makes frames, one at a time. It may keep results from frame to frame, but only by value:
/// each frame is what a new renderer would make.
class Renderer {
public:
    explicit Renderer(std::vector<Pass> passes) : passes_(std::move(passes)) {}
    virtual ~Renderer() = default;

    /// Does ahead what does not depend on the water, which `inputs` need not have.
    virtual void prepare(const FrameInputs& /*inputs*/) {}
    /// `frame` is new, or holds an earlier result of this renderer whose tiles may be kept.
    void render(const FrameInputs& inputs, Frame& frame);

private:
    /// Fills the colour, and `water`, `dry`, `mask` and `id`.
    virtual void trace(const FrameInputs& inputs, const PassPlanes& passes, Frame& frame) = 0;

    std::vector<Pass> passes_;
    Cache<Image> sharp_;
};

std::unique_ptr<Renderer> make_renderer(Quality quality, const RenderSettings& settings,
                                        std::vector<Pass> passes);

}  // namespace rainshot
