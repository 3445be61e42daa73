#include "markers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/params/spelling.h"
#include "keyed_value.h"

namespace rainshot {
namespace {

void add_corners(const Shot& shot, int frame, std::vector<Marker>& markers) {
    static constexpr std::array<const char*, 4> labels{"top left", "top right", "bottom right",
                                                       "bottom left"};
    const Raster raster = shot.view_at(frame).camera.raster;
    const Raster plate = shot.fitted_window->plate_raster(raster);
    Quad corners = shot.fitted_window->corners_at(frame);
    for (Vec2& corner : corners) corner = raster.pixel_of(plate.slope_at(corner.x(), corner.y()));
    for (size_t i = 0; i < corners.size(); ++i) {
        markers.push_back({Marker::Kind::corner, 0, i, corners[i], corners[(i + 1) % 4], labels[i],
                           !shot.window.track.empty()});
    }
}

std::string corner_moved(const Shot& shot, const std::vector<Parameter>& parameters, int frame,
                         size_t index, const Vec2& pixel) {
    const Raster raster = shot.view_at(frame).camera.raster;
    Quad corners = shot.fitted_window->corners_at(frame);
    corners[index] =
        shot.fitted_window->plate_raster(raster).pixel_of(raster.slope_at(pixel.x(), pixel.y()));
    corners[index] = (corners[index] * 10).array().round() / 10;
    std::vector<double> numbers;
    for (const Vec2& corner : corners) numbers.insert(numbers.end(), {corner.x(), corner.y()});
    // A window that has only a matte has no corners yet.
    Parameter key = parameter_at(parameters, "window.corners");
    if (key.default_json.empty()) key.default_json = "[[0, 0], [0, 0], [0, 0], [0, 0]]";
    return "window.corners=" + KeyedValue::of(key)->with(frame, numbers);
}

}  // namespace

std::optional<Vec2> millimetres_under(const Shot& shot, int frame, const Vec2& pixel) {
    const PaneProjection projection = shot.view_at(frame).projection();
    const Vec2 slope = projection.raster.slope_at(pixel.x(), pixel.y());
    if (projection.pose.direction(slope).normalized().z() <= PaneProjection::grazing)
        return std::nullopt;
    // Adding 0 turns -0 into 0.
    return (projection.pane_point(slope) / unit::mm * 10).array().round() / 10 + 0.0;
}

std::vector<Marker> markers_of(const Shot& shot, int frame) {
    std::vector<Marker> markers;
    if (shot.scene_alone()) return markers;
    if (shot.fitted_window) add_corners(shot, frame, markers);
    const PaneProjection projection = shot.view_at(frame).projection();
    const auto pixel_of = [&](const std::array<double, 2>& point) -> std::optional<Vec2> {
        const auto slope = projection.slope_of({point[0], point[1]});
        return slope ? std::optional(projection.raster.pixel_of(*slope)) : std::nullopt;
    };
    for (size_t hero = 0; hero < shot.water.heroes.size(); ++hero) {
        const HeroSettings& settings = shot.water.heroes[hero];
        std::optional<Vec2> last = pixel_of(settings.position);
        if (last) {
            markers.push_back(
                {Marker::Kind::hero, hero, 0, *last, {}, fmt::format("hero {}", hero + 1)});
        }
        for (size_t i = 0; i < settings.path.size(); ++i) {
            const std::optional<Vec2> pixel = pixel_of(settings.path[i]);
            if (pixel) markers.push_back({Marker::Kind::waypoint, hero, i, *pixel, last});
            last = pixel;
        }
    }
    return markers;
}

std::optional<std::string> marker_moved(const Shot& shot, const std::vector<Parameter>& parameters,
                                        int frame, const Marker& marker, const Vec2& pixel) {
    if (marker.fixed) return std::nullopt;
    if (marker.kind == Marker::Kind::corner)
        return corner_moved(shot, parameters, frame, marker.index, pixel);
    const std::optional<Vec2> point = millimetres_under(shot, frame, pixel);
    if (!point) return std::nullopt;
    const auto text_of = [](const Vec2& each) {
        return fmt::format("[{}, {}]", spelling::number(each.x()), spelling::number(each.y()));
    };
    if (marker.kind == Marker::Kind::hero)
        return fmt::format("heroes.{}.position_mm={}", marker.hero, text_of(*point));
    std::vector<std::string> path;
    for (const auto& [x, y] : shot.water.heroes.at(marker.hero).path)
        path.push_back(text_of(Vec2(x, y) / unit::mm));
    path.resize(std::max(path.size(), marker.index + 1));
    path[marker.index] = text_of(*point);
    return fmt::format("heroes.{}.path_mm=[{}]", marker.hero, fmt::join(path, ", "));
}

}  // namespace rainshot
