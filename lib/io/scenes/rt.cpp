#include "io/scenes/rt.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "base/core/text.h"
#include "io/scenes/rt_line.h"
#include "light/scene/curve_sampler.h"

namespace rainshot {
namespace {

using Eigen::Vector3d;

constexpr Range size_range{0, largest_coordinate};
constexpr Range radius_from_diameter{0, largest_coordinate, 0.5};
constexpr Range side_range{1, largest_side};

class RtReader {
public:
    explicit RtReader(RtAnchor anchor) : anchor_(anchor) { scene_.shading = Shading::display; }

    void read(RtLine line) {
        static const std::map<std::string_view, void (RtReader::*)(RtLine&)> elements{
            {"A", &RtReader::ambient},     {"C", &RtReader::camera},  {"c", &RtReader::camera},
            {"L", &RtReader::light},       {"l", &RtReader::light},   {"R", &RtReader::resolution},
            {"S", &RtReader::size},        {"sp", &RtReader::sphere}, {"pl", &RtReader::plane},
            {"cy", &RtReader::cylinder},   {"co", &RtReader::cone},   {"tr", &RtReader::triangle},
            {"sq", &RtReader::flat_square}};
        if (line.done()) return;
        const std::string_view name = line.word("an element");
        const auto element = elements.find(name);
        if (element == elements.end()) {
            throw line.fault(fmt::format(
                "unknown element {}; a line begins with A, C, L, R, sp, pl, cy, co, tr or sq",
                in_quotes(name)));
        }
        if (++count_ > most_elements)
            throw line.fault(fmt::format("there are more than {} elements", most_elements));
        (this->*element->second)(line);
        line.expect_end();
    }

    ImportedScene finish(const std::string& source) && {
        if (!view_) throw Error({source, 1}, "there is no camera: a line that begins with C");
        if (!ambient_)
            throw Error({source, 1}, "there is no ambient light: a line that begins with A");
        scene_.ambient = constant(*ambient_);
        aim_camera(scene_, view_->eye, view_->aim);
        const bool vertical = std::abs(view_->aim.y()) > 0.999;
        scene_.camera.up = constant(vertical ? Vector3d::UnitZ() : Vector3d::UnitY());
        scene_.camera.field_of_view = view_->angle;
        scene::CurveSampler still(1);
        // Dialects that draw no lights often put one at the camera, where its ball would hide all.
        for (LightSettings& lamp : scene_.lights) {
            if ((still(lamp.position) - view_->eye).norm() <= still(lamp.ball_radius))
                lamp.ball_radius = 0.0;
        }
        return {std::move(scene_), resolution_.value_or(std::array{1000, 700})};
    }

private:
    struct RtCamera {
        Vector3d eye;
        Vector3d aim;
        double angle;
    };

    void ambient(RtLine& line) {
        if (ambient_) throw line.fault(R"(there is already an ambient light "A")");
        const double ratio = line.number("the ratio", {0, 1});
        ambient_ = ratio * line.colour();
    }

    void camera(RtLine& line) {
        const RtCamera view{line.point("the position"), line.direction("the direction"),
                            line.number("the field of view", field_of_view_range)};
        if (!view_) view_ = view;
    }

    void light(RtLine& line) {
        LightSettings& lamp = scene_.lights.emplace_back();
        lamp.falloff = Falloff::none;
        lamp.position = constant(line.point("the position"));
        lamp.ball_radius = lamp.intensity = line.number("the brightness", size_range);
        if (!line.done()) lamp.color = constant(line.colour());
    }

    void resolution(RtLine& line) {
        const double width = line.number("the width", side_range);
        set_resolution(line, {width, line.number("the height", side_range)});
    }

    void size(RtLine& line) { set_resolution(line, line.numbers("the size", 2, side_range)); }

    void set_resolution(const RtLine& line, const std::vector<double>& sides) {
        if (resolution_) throw line.fault("there is already a resolution");
        resolution_ = {static_cast<int>(sides[0]), static_cast<int>(sides[1])};
    }

    void sphere(RtLine& line) {
        add(line, {.shape = Shape::sphere,
                   .position = constant(line.point("the centre")),
                   .radius = line.number("the diameter", radius_from_diameter)});
    }

    void plane(RtLine& line) {
        add(line, {.shape = Shape::plane,
                   .position = constant(line.point("the point")),
                   .axis = constant(line.direction("the normal"))});
    }

    void flat_square(RtLine& line) {
        add(line, {.shape = Shape::square,
                   .position = constant(line.point("the centre")),
                   .axis = constant(line.direction("the normal")),
                   .side = line.number("the side", size_range)});
    }

    void cylinder(RtLine& line) { solid_on_axis(line, Shape::cylinder); }
    void cone(RtLine& line) { solid_on_axis(line, Shape::cone); }

    void solid_on_axis(RtLine& line, Shape shape) {
        const Vector3d point = line.point("the position");
        const Vector3d axis = line.direction("the axis");
        const double radius = line.number("the diameter", radius_from_diameter);
        const double height = line.number("the height", size_range);
        const double rise = anchor_ == RtAnchor::base ? height / 2 : 0;
        add(line, {.shape = shape,
                   .position = constant(point + axis * rise),
                   .axis = constant(axis),
                   .radius = radius,
                   .height = height});
    }

    void triangle(RtLine& line) {
        ObjectSettings object{.shape = Shape::triangle};
        for (auto* corner : {&object.a, &object.b, &object.c})
            Vector3d::Map(corner->data()) = line.point("a corner");
        add(line, std::move(object));
    }

    /// Every shape ends with an optional exponent and a colour.
    void add(RtLine& line, ObjectSettings object) {
        const double exponent =
            line.number_precedes_more() ? line.number("the exponent", {0.001, 1e9}) : 100;
        const Vector3d colour = line.colour();
        const Vector3d levels = 255 * colour;
        object.material =
            fmt::format("{:.0f},{:.0f},{:.0f} {}", levels.x(), levels.y(), levels.z(), exponent);
        if (materials_.insert(object.material).second) {
            scene_.materials.push_back({.name = object.material,
                                        .color = constant(colour),
                                        .specular = {1, 1, 1},
                                        .shininess = exponent,
                                        .highlight = Highlight::phong,
                                        .back_face = BackFace::dark_inside,
                                        .clamp_light = true});
        }
        add_object(scene_, std::move(object));
    }

    RtAnchor anchor_;
    SceneSettings scene_;
    std::optional<RtCamera> view_;
    std::optional<Vector3d> ambient_;
    std::optional<std::array<int, 2>> resolution_;
    std::set<std::string> materials_;
    size_t count_ = 0;
};

}  // namespace

ImportedScene parse_rt(std::string_view bytes, const std::string& source, RtAnchor anchor) {
    const std::string text = plain_text(bytes, source);
    RtReader reader(anchor);
    int number = 0;
    for (const std::string_view line : split(text, '\n')) reader.read({line, {source, ++number}});
    return std::move(reader).finish(source);
}

}  // namespace rainshot
