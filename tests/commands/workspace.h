#pragma once

#include <fmt/format.h>

#include "base/core/random.h"
#include "io/formats/open_sink.h"
#include "job/commands/jobs.h"
#include "support/images.h"
#include "support/scratch_folder.h"

namespace rainshot {

/// Of the picture, every pass and the drops.
inline uint64_t hash_of_frame(const Frame& frame) {
    uint64_t hash = hash_of(frame.number, frame.roll_off);
    const auto add = [&](const Plane& plane) {
        const Eigen::ArrayXXf values = values_of(plane);
        for (const float value : values.reshaped()) hash = mix(hash, value);
    };
    for (const Plane& plane : frame.colour.channels) add(plane);
    for (const PassImage& pass : frame.passes) std::ranges::for_each(pass.planes, add);
    return hash;
}

inline uint64_t hash_of_frames(const OpenShot& open, const RenderJob& job) {
    Stats stats;
    Progress progress(nullptr);
    uint64_t hash = 0;
    render_each(open, job, stats, progress,
                [&](const Frame& frame) { hash = mix(hash, hash_of_frame(frame)); });
    return hash;
}

/// A picture of coloured blocks with one white lamp. Each `kind` has other colours.
inline void write_blocks(const std::filesystem::path& file, int kind) {
    Frame frame;
    frame.colour = painted(48, 32, [&](int x, int y) {
        if (x == 20 && y == 12) return Rgb(1, 1, 1);
        const auto value = [&](int c) {
            return square(to_unit(hash_of(kind, x / 6, y / 6, c))) / 4;
        };
        return Rgb(value(0), value(1), value(2));
    });
    const auto sink = open_sink(file, {.width = 48, .height = 32, .frames = {1}}, {});
    sink->write(frame);
    sink->finish();
}

/// An OpenColorIO config whose `half` space, and whose `dim` view, have this gain.
inline std::string config_text(double gain) {
    return fmt::format(R"(ocio_profile_version: 2
roles: {{default: lin_rec709}}
displays:
  first: [!<View> {{name: dim, colorspace: half}}, !<View> {{name: other, colorspace: other}}]
  other: [!<View> {{name: dim, colorspace: other}}]
colorspaces:
  - !<ColorSpace> {{name: lin_rec709}}
  - !<ColorSpace> {{name: half, to_scene_reference: !<MatrixTransform> {{matrix: [{0},0,0,0, 0,{0},0,0, 0,0,{0},0, 0,0,0,1]}}}}
  - !<ColorSpace> {{name: other, to_scene_reference: !<ExponentTransform> {{value: [2, 2, 2, 1]}}}}
)",
                       gain);
}

}  // namespace rainshot
