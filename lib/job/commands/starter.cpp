#include "job/commands/starter.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/core/data_folder.h"
#include "base/core/text.h"
#include "base/params/edit.h"
#include "io/formats/footage.h"
#include "job/shot/shot.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

/// It blurs a plate by 1.2% of its long side, which leaves its subject plain to see.
constexpr double readable_f_stop = 18;

/// A photograph is brought down to 4K.
std::array<int, 2> frame_size(std::array<int, 2> size, bool photograph) {
    const double scale = photograph ? std::min(1.0, 3840.0 / std::ranges::max(size)) : 1;
    for (int& side : size) side = std::max(1, static_cast<int>(std::lround(side * scale)));
    return size;
}

/// Relative where the two are near enough to be moved together.
std::string path_from(const fs::path& shot_file, const fs::path& file) {
    const fs::path whole = weakly_canonical(absolute(file).parent_path()) / file.filename();
    const fs::path relative =
        whole.lexically_relative(weakly_canonical(absolute(shot_file).parent_path()));
    const std::string name = (std::ranges::count(relative, "..") > 2 ? whole : relative).string();
    const bool printable =
        std::ranges::none_of(name, [](unsigned char byte) { return byte < ' '; });
    if (!printable) {
        throw Error({file.string()},
                    "a shot cannot name a file with a control character in its name");
    }
    return yaml_quoted(plain_text(name, "the name of " + file.string()));
}

std::string background_lines(const fs::path& shot_file, const fs::path& background, Shot& shot) {
    if (background.empty()) {
        return "# background: {image: photo.jpg}   # A photograph, panorama or movie of your "
               "own.\n";
    }
    if (!names_footage(background)) throw Error({background.string()}, "there is no such file");
    const Footage footage({.image = background});
    const std::optional<Clip>& clip = footage.clip();
    const Picture first = footage.picture(clip ? clip->first : 1);
    const std::array size{first.image.width(), first.image.height()};
    const bool panorama = first.panorama;
    if (!panorama) {
        shot.resolution = frame_size(size, !clip);
        shot.camera.f_stop = readable_f_stop;
    }
    if (clip) {
        shot.rate = clip->rate.value_or(shot.rate);
        shot.frames = parse_frame_list(fmt::format("{}-{}", clip->first, clip->last));
    }

    std::string lines = fmt::format("background:\n  image: {}\n", path_from(shot_file, background));
    lines += panorama ? "  projection: equirect\n  pan_deg: 0              # Turns the view.\n"
                      : "  projection: plate       # Or equirect, for a 360-degree panorama.\n";
    lines += "  exposure_stops: 0\n";
    if (const int start = clip ? start_frame_before(clip->first, shot.rate) : 1; start != 1) {
        lines += fmt::format(
            "\nrain:\n  start_frame: {:<10} # Keep it, and no handles can change the rain.\n",
            start);
    }
    return lines;
}

std::string opening_lines(const Shot& shot, Preset preset) {
    const fs::path docs = weakly_canonical(data_folder() / "docs");
    return fmt::format(
        R"(# yaml-language-server: $schema={schema}
# Every key is in {reference}
resolution: [{width}, {height}]
frames: {frames}
fps: {rate}
loop: false               # true makes the last frame lead into the first.

preset: {preset:<17} # {presets}
seed: 1                   # Each gives other rain.

)",
        fmt::arg("schema", (docs / "shot.schema.json").string()),
        fmt::arg("reference", (docs / "reference.md").string()),
        fmt::arg("width", shot.resolution[0]), fmt::arg("height", shot.resolution[1]),
        fmt::arg("frames", frame_list_text(shot.frames)), fmt::arg("rate", shot.rate.text()),
        fmt::arg("preset", preset_names.at(static_cast<size_t>(preset))),
        fmt::arg("presets", fmt::to_string(fmt::join(preset_names, ", "))));
}

std::string lens_lines(const Shot& shot, Preset preset) {
    if (keys_of(preset).contains("camera:"))
        return "  # The preset places the camera, and sets its lens.\n";
    return fmt::format(R"(  focal_length_mm: {focal_length:g}
  sensor_width_mm: {sensor:g}
  sensor_fit: long_side   # A portrait frame is this camera turned upright.
  f_stop: {f_stop:<15g} # Lower blurs the background more.
  distance_mm: {distance:<10g} # Closer makes the drops larger.
  yaw_deg: 6              # A little off square, so that the focus falls off across the glass.
  pitch_deg: 3
  roll_deg: 0.5
)",
                       fmt::arg("focal_length", shot.camera.focal_length.at(1) / unit::mm),
                       fmt::arg("sensor", shot.camera.sensor_width / unit::mm),
                       fmt::arg("f_stop", shot.camera.f_stop.at(1)),
                       fmt::arg("distance", shot.camera.distance.at(1) / unit::mm));
}

constexpr std::string_view closing_lines = R"(
output:
  odd_size: trim          # A movie that needs an even size loses a row or a column.
)";

}  // namespace

std::string starter_room(const fs::path& shot_file, const fs::path& room, const fs::path& matte,
                         Preset preset) {
    Shot shot;
    const std::string plate = background_lines(shot_file, room, shot);
    const auto [width, height] = Footage({.image = room}).size();
    if (!matte.empty() && !names_footage(matte))
        throw Error({matte.string()}, "there is no such file");
    return fmt::format(
        R"({0}{1}
window:
  # A rectangle of glass, in the picture's pixels: top left, top right, bottom right, bottom left.
  # Drag them into place with `rainshot view`.
  corners: [[{2}, {4}], [{3}, {4}], [{3}, {5}], [{2}, {5}]]
  {6}   # White where glass is seen, and black on bars, plants and people.
  # width_mm: 900   # The top edge's real length. Less makes the drops larger.
{7})",
        opening_lines(shot, preset), plate, width / 4, width - width / 4, height / 4,
        height - height / 4,
        matte.empty() ? "# matte: glass.png" : "matte: " + path_from(shot_file, matte),
        closing_lines);
}

std::string starter_shot(const fs::path& shot_file, const fs::path& background, Preset preset) {
    Shot shot;
    const std::string outside = background_lines(shot_file, background, shot);
    return fmt::format(
        R"({opening}{outside}
camera:
{lens}  # What a real lens and sensor do. 0 turns each off.
  cats_eye: 0.5           # Narrows lights towards the corners.
  bokeh_rim: 0.6
  softness_px: 0.55
  fringes_px: 0.8
  glare: 0.03
  vignette_stops: 0.4
  grain: 0.7              # Without it, a movie is smaller and renders faster.
{closing})",
        fmt::arg("opening", opening_lines(shot, preset)), fmt::arg("closing", closing_lines),
        fmt::arg("outside", outside), fmt::arg("lens", lens_lines(shot, preset)));
}

}  // namespace rainshot
