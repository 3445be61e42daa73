#include "job/shot/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/core/text.h"
#include "base/params/document.h"
#include "job/shot/limits.h"

namespace rainshot {
namespace {

constexpr double longest_loop = 600;
constexpr size_t most_wipers = 8;

Error fault(const Document& document, const std::vector<std::string>& keys,
            const std::string& cause) {
    return {where_first(document, keys), cause};
}

/// Every keyframe of the lens's place and size, and instants between them, in order.
std::vector<double> instants_of(const CameraSettings& camera) {
    std::set<double> keys;
    for (const Curve* curve :
         {&camera.yaw, &camera.pitch, &camera.distance, &camera.focal_length, &camera.f_stop}) {
        for (const Key& key : curve->keys()) keys.insert(key.frame);
    }
    std::vector<double> instants;
    for (const double to : keys) {
        if (!instants.empty()) {
            const double from = instants.back();
            const int steps = static_cast<int>(std::clamp(4 * (to - from), 4.0, 1024.0));
            for (int i = 1; i < steps; ++i) instants.push_back(from + (to - from) * i / steps);
            // A `hold` keeps its value until the last moment, while other keys move on.
            instants.push_back(std::nextafter(to, from));
        }
        instants.push_back(to);
    }
    return instants;
}

void check_pose(const Shot& shot, const Document& document) {
    const std::vector<double> instants = instants_of(shot.camera);
    for (const double frame : instants) {
        const Camera camera = shot.view_at(frame).camera;
        const double lean = std::acos(std::min(camera.pose.rotation(2, 2), 1.0));
        const auto when = [&] {
            return instants.size() == 1 ? "" : fmt::format("at frame {:.7g}, ", frame);
        };
        if (lean > steepest_view + 1e-9) {
            throw fault(
                document, {"camera.yaw_deg", "camera.pitch_deg"},
                fmt::format("{}camera.yaw_deg and camera.pitch_deg together turn the camera "
                            "{:.2f} degrees from square, and the most is {:.0f}",
                            when(), lean / unit::deg, steepest_view / unit::deg));
        }
        const double height = -camera.pose.position.z() - camera.aperture_radius * std::sin(lean);
        if (height > shot.glazing.thickness) continue;
        const std::string slant =
            lean == 0 ? "camera.distance_mm must exceed pane.thickness_mm"
                      : fmt::format(
                            "at {:.0f} degrees the lens's rim is {:.2f} mm from the outer "
                            "face, which must exceed pane.thickness_mm. Raise "
                            "camera.distance_mm or camera.f_stop",
                            lean / unit::deg, height / unit::mm);
        throw fault(document, {"camera.distance_mm", "pane.thickness_mm", "camera.yaw_deg"},
                    fmt::format("{}the camera is inside the glass: {}; for a camera's own cover "
                                "glass, try pane.thickness_mm: 0.5",
                                when(), slant));
    }
}

}  // namespace

Location where_first(const Document& document, const std::vector<std::string>& keys) {
    const auto key =
        std::ranges::find_if(keys, [&](const auto& each) { return document.has(each); });
    return document.where(key == keys.end() ? keys.front() : *key);
}

void refuse_keys_idle_with_a_scene(const Shot& shot, const Document& document) {
    const std::string_view why =
        shot.scene_alone() ? "for a scene alone; background.own_scene: true puts a window in front"
                           : "when the background is a scene";
    const auto refuse = [&](std::string_view key) {
        throw Error(document.where(key), fmt::format("{} means nothing {}", in_quotes(key), why));
    };
    for (const std::string_view key : shot.idle_keys()) {
        if (document.has(key)) refuse(key);
    }
    if (shot.scene_alone() && !shot.output.separate_passes().empty()) refuse("output.passes");
}

void check(const Shot& shot, const Document& document) {
    const auto refuse_if = [&](bool wrong, const std::vector<std::string>& keys,
                               const std::string& cause) {
        if (wrong) throw fault(document, keys, cause);
    };
    const WaterSettings& water = shot.water;

    if (!shot.fitted_window) check_pose(shot, document);
    refuse_if(shot.camera.blur && shot.camera.focus, {"camera.blur_percent"},
              "camera.blur_percent keeps the drops in focus, so it cannot go with camera.focus_mm");
    refuse_if(water.pane.receding_angle >= water.pane.advancing_angle,
              {"pane.receding_angle_deg", "pane.advancing_angle_deg"},
              "pane.receding_angle_deg must be less than pane.advancing_angle_deg");
    refuse_if(water.drops.frozen && water.drops.file.empty(), {"drops.frozen"},
              "frozen drops come from drops.file, which is not set");
    refuse_if(water.drops.frozen && !water.heroes.empty(), {"heroes"},
              "heroes move, so they cannot be among frozen drops");

    const Box area = shot.glass();
    for (size_t i = 0; i < water.heroes.size(); ++i) {
        const HeroSettings& hero = water.heroes[i];
        const auto key = [&](std::string_view name) {
            return fmt::format("heroes.{}.{}", i, name);
        };
        refuse_if(!area.contains({hero.position[0], hero.position[1]}), {key("position_mm")},
                  fmt::format("the hero is off the pane, which reaches {:.0f} mm to each side and "
                              "{:.0f} mm up and down",
                              area.high.x() / unit::mm, area.high.y() / unit::mm));
        refuse_if(hero.release_frame && *hero.release_frame < hero.land_frame,
                  {key("release_frame")}, "a hero cannot let go before its land_frame");
        refuse_if(!hero.release_frame && !hero.path.empty(), {key("path_mm")},
                  "a hero needs a release_frame to follow its path");
    }

    refuse_if(water.wipers.size() > most_wipers, {"wipers"},
              fmt::format("there may be at most {} wipers", most_wipers));
    for (size_t i = 0; i < water.wipers.size(); ++i) {
        refuse_if(water.wipers[i].blade > water.wipers[i].length,
                  {fmt::format("wipers.{}.blade_mm", i), fmt::format("wipers.{}.length_mm", i)},
                  "a wiper's blade_mm cannot exceed its length_mm");
    }
    refuse_if(!water.wipers.empty() && shot.film.feed.highest() > 0,
              {"film.feed_ml_per_s_per_m", "wipers"},
              "wipers cannot clear a film that is fed from above; set film.feed_ml_per_s_per_m: 0");

    const auto count = static_cast<int>(shot.frames.size());
    refuse_if(shot.loop && shot.frames.back() - shot.frames.front() + 1 != count, {"frames"},
              "a loop needs one unbroken range of frames");
    const double period = shot.rate.time_of(count + 1);
    refuse_if(shot.loop && (period < 0.5 || period > longest_loop), {"frames", "loop"},
              fmt::format("a loop lasts from 0.5 to {} seconds, not {:.3g}", longest_loop, period));

    refuse_if(shot.output.duration && !shot.loop, {"output.duration_s"},
              "output.duration_s repeats a loop, so it needs loop: true; `frames` sets the length "
              "of any other shot");

    // The first frame alone, so that a shot too long to render whole can still be previewed.
    if (const auto excess = first_excess(shot, shot.resolution, {shot.frames.front()}))
        throw fault(document, excess->keys, excess->cause);
}

}  // namespace rainshot
