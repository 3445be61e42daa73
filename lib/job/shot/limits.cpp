#include "job/shot/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/core/random.h"
#include "water/simulation/landing_rate.h"

namespace rainshot {
namespace {

constexpr int longest_side = 16384;
constexpr double most_megapixels = 135;
constexpr double most_megapixels_with_passes = 400;

constexpr double largest_area = 20;
constexpr double most_starting_drops = 6e6;
constexpr size_t most_heroes = 1000;
constexpr double longest_hero_paths = 1000;
constexpr int most_in_heap = 100;

constexpr double most_hours = 120;
constexpr double most_landings = 2e8;
constexpr double more_landings_per_frame = 1e5;
constexpr double most_landings_in_loop = 5e6;

std::optional<Excess> frame_excess(const Shot& shot, std::array<int, 2> size) {
    const auto [width, height] = size;
    const double megapixels = 1e-6 * width * height;
    if (std::max(width, height) > longest_side || megapixels > most_megapixels) {
        return Excess{{"resolution"},
                      fmt::format("the frame is {}x{}; the most is {} a side and {} megapixels",
                                  width, height, longest_side, most_megapixels)};
    }
    const auto passes = std::ssize(shot.all_passes());
    if (megapixels * static_cast<double>(1 + passes) <= most_megapixels_with_passes) return {};
    return Excess{{"passes", "output.passes"},
                  fmt::format("a frame of {}x{} and its {} passes are more than {} megapixels; "
                              "render fewer passes at a time",
                              width, height, passes, most_megapixels_with_passes)};
}

std::optional<Excess> pane_excess(const Shot& shot) {
    const Vec2 size = shot.simulated_area().size();
    if (size.prod() > largest_area && shot.fitted_window) {
        return Excess{{"window.width_mm", "window.corners", "window.track"},
                      fmt::format("{:.0f} x {:.0f} mm of glass is in view, more than the {} square "
                                  "metres that can be simulated; set a smaller window.width_mm",
                                  size.x() / unit::mm, size.y() / unit::mm, largest_area)};
    }
    if (size.prod() > largest_area) {
        return Excess{
            {"pane.size_mm", "camera.distance_mm", "camera.focal_length_mm", "resolution"},
            fmt::format("{:.0f} x {:.0f} mm of glass is in view, more than the {} square metres "
                        "that can be simulated; come closer, or set a smaller pane.size_mm",
                        size.x() / unit::mm, size.y() / unit::mm, largest_area)};
    }
    const DropSettings& drops = shot.water.drops;
    if ((drops.large_per_area + drops.micro_per_area) * size.prod() <= most_starting_drops)
        return {};
    return Excess{{"drops.micro_per_cm2", "drops.large_per_cm2"},
                  fmt::format("that is more than {:.0f} starting drops", most_starting_drops)};
}

std::optional<Excess> hero_excess(const std::vector<HeroSettings>& heroes) {
    if (heroes.size() > most_heroes) {
        return Excess{{"heroes"},
                      fmt::format("there are {} heroes; the most is {}, but drops.file places more",
                                  heroes.size(), most_heroes)};
    }
    double length = 0;
    for (const HeroSettings& hero : heroes) {
        std::array from = hero.position;
        for (const auto& to : hero.path) {
            length += std::hypot(to[0] - from[0], to[1] - from[1]);
            from = to;
        }
    }
    if (length <= longest_hero_paths) return {};
    return Excess{{"heroes"},
                  fmt::format("the heroes' paths add up to {:.0f} metres; the most is {}", length,
                              longest_hero_paths)};
}

std::optional<Excess> rain_excess(const Shot& shot, const FrameList& frames) {
    const int last = (shot.loop ? shot.frames : frames).back();
    const double seconds = shot.water.rain.pre_roll + shot.clock().time_of(last);
    if (seconds > most_hours * 3600) {
        return Excess{{"frames", "fps"},
                      fmt::format("frame {} comes after {:.0f} hours of rain; the most is {}, so "
                                  "set a later rain.start_frame",
                                  last, seconds / 3600, most_hours)};
    }

    const double per_second = peak_landing_rate(shot.water) * shot.simulated_area().size().prod();
    const double allowed =
        most_landings + more_landings_per_frame * static_cast<double>(frames.size());
    if (per_second * seconds > allowed) {
        return Excess{
            {"rain.pre_roll_s", "frames", "rain.rate_mm_per_hour", "pane.size_mm"},
            fmt::format(
                "about {:.0f} million drops would land by frame {}, and the most is {:.0f} "
                "million; use a shorter rain.pre_roll_s, a later rain.start_frame, lighter rain or "
                "a smaller pane",
                per_second * seconds / 1e6, last, allowed / 1e6)};
    }

    const double in_loop = per_second * shot.rate.time_of(static_cast<int>(shot.frames.size()) + 1);
    if (!shot.loop || in_loop <= most_landings_in_loop) return {};
    return Excess{{"loop"},
                  fmt::format("about {:.0f} million drops would land in this loop, and the most is "
                              "{:.0f} million; use fewer frames, lighter rain or a smaller pane",
                              in_loop / 1e6, most_landings_in_loop / 1e6)};
}

}  // namespace

std::optional<Excess> first_excess(const Shot& shot, std::array<int, 2> size,
                                   const FrameList& frames) {
    if (auto excess = frame_excess(shot, size)) return excess;
    if (shot.scene_alone() || shot.water.drops.frozen) return {};
    if (auto excess = pane_excess(shot)) return excess;
    if (auto excess = hero_excess(shot.water.heroes)) return excess;
    return rain_excess(shot, frames);
}

void check_heaping(std::span<const DropRecord> drops) {
    // Drops of like size share cells one or two radii wide, which hold only a few side by side.
    std::unordered_map<uint64_t, int> counts;
    for (const DropRecord& drop : drops) {
        const double cell = std::exp2(std::ceil(std::log2(drop.radius)));
        const uint64_t key = hash_of(cell, std::floor(drop.x / cell), std::floor(drop.y / cell));
        if (++counts[key] <= most_in_heap) continue;
        throw Error(fmt::format(
            "more than {} drops lie on top of each other at {:g}, {:g} mm; are the positions in "
            "millimetres?",
            most_in_heap, drop.x / unit::mm, drop.y / unit::mm));
    }
}

}  // namespace rainshot
