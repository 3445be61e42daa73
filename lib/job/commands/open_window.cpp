#include "job/commands/open_window.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/params/document.h"
#include "io/tables/corner_track.h"
#include "job/pipeline/room_picture.h"
#include "job/shot/check.h"

namespace rainshot {
namespace {

/// Rooms are photographed with wide lenses.
constexpr double usual_focal_length = 28.0_mm;
constexpr double most_skew = 25.0_deg;

/// Each keyframe, and instants between them.
std::set<double> instants_of(const CornerCurves& corners) {
    std::set<double> keys;
    for (const Curve& curve : corners) {
        for (const Key& key : curve.keys()) keys.insert(key.frame);
    }
    std::set<double> instants = keys;
    for (auto to = std::next(keys.begin()); to != keys.end(); ++to) {
        const double from = *std::prev(to);
        const int steps = static_cast<int>(std::min(*to - from, 256.0));
        for (int i = 1; i < steps; ++i) instants.insert(from + (*to - from) * i / steps);
    }
    return instants;
}

std::optional<std::string> fault_in(const Quad& corners) {
    constexpr double least_turn = 4;
    const std::array<double, 4> turns = turns_of(corners);
    const auto clockwise = std::ranges::count_if(turns, [](double turn) { return turn > 0; });
    if (std::ranges::any_of(turns, [](double turn) { return std::abs(turn) < least_turn; }))
        return "three of the corners lie on one line, so they cannot be a rectangle";
    if (clockwise == 4) return std::nullopt;
    if (clockwise == 2)
        return "the corners cross; give them as top left, top right, bottom right, bottom left";
    if (clockwise == 0) {
        return "the corners run anticlockwise; give them as top left, top right, bottom right, "
               "bottom left, with y counted down from the top of the picture";
    }
    return "one corner lies inside the other three, so they cannot be a rectangle";
}

/// The pixels that are not black. A moving matte may go anywhere.
Box glass_in(const Shared<PictureSource>& matte, const Shot& shot, const Location& where) {
    const FittedWindow& window = *shot.fitted_window;
    const Camera camera = shot.view_at(shot.frames.front()).camera;
    const Raster plate = window.plate_raster(camera.raster);
    const Plane glass =
        GlassCoverage{SourceFrame{matte, shot.frames.front()}, plate.width, plate.height}.make();
    std::optional<Box> bounds;
    for (int y = 0; y < glass.height(); ++y) {
        for (int x = 0; x < glass.width(); ++x) {
            if (glass.at(x, y) == 0) continue;
            const Box pixel{{x, y}, {x + 1, y + 1}};
            bounds = bounds.value_or(pixel).joined(pixel);
            if (glass.at(x, y) < 0.5 || camera.pose.direction(plate.slope_at(x, y)).z() > 0)
                continue;
            throw Error(
                where,
                fmt::format("window.matte is white at pixel {}, {}, where no glass in the plane of "
                            "the corners can be seen; is it inverted?",
                            x, y));
        }
    }
    if (matte->span()[0] != matte->span()[1]) return {Vec2::Zero(), window.plate_size};
    if (!bounds)
        throw Error(where, "window.matte is all black; it must be white where glass is seen");
    return *bounds;
}

void check_shape_of(const PictureSource& matte, const Vec2& plate_size, const Location& where) {
    const auto [width, height] = matte.size();
    if (std::abs(std::log(plate_size.x() * height / (plate_size.y() * width))) < 0.02) return;
    throw Error(where, fmt::format("window.matte is {}x{}, which is not the shape of the plate's "
                                   "{:.0f}x{:.0f}",
                                   width, height, plate_size.x(), plate_size.y()));
}

void take_defaults(Shot& shot, const FittedWindow& window, double first, const Document& document) {
    CameraSettings& camera = shot.camera;
    if (!document.has("pane.thickness_mm")) shot.glazing.thickness = 0;
    if (!document.has("camera.focus_mm")) {
        camera.focus.reset();
        if (!document.has("camera.f_stop") && !camera.blur) camera.blur = 0.0;
    }
    if (document.has("camera.focal_length_mm")) return;
    const auto [width, height] = shot.resolution;
    const double pixel = window.plate_raster({width, height, 1}).step *
                         camera.width_on_sensor(width, height) / width;
    const double implied = window.focal_length(first).value_or(0) * pixel;
    camera.focal_length = implied > 10.0_mm && implied < 150.0_mm ? implied : usual_focal_length;
}

void suit_the_rain(WaterSettings& water, const FittedWindow& window, const Document& document) {
    // On large glass each drop is too small to show its history, which would be slow to make.
    if (!document.has("rain.pre_roll_s")) {
        water.rain.pre_roll =
            std::min(water.rain.pre_roll, std::max(6.0, std::round(20 / window.size.prod())));
    }
    // From across a room it is the runs that show the rain.
    if (!document.has("rain.runners"))
        water.rain.runners = std::min(2.5 * water.rain.runners.highest(), 4.0);
    if (!document.has("drops.stream_life_s"))
        water.drops.stream_life = 2 * water.drops.stream_life.highest();
    if (!document.has("drops.stream_width")) water.drops.stream_width = 0.34;
}

void refuse_conflicts(const Shot& shot, const Document& document) {
    if (shot.window.corners && !shot.window.track.empty()) {
        throw Error(document.where("window.track"),
                    "give window.corners or window.track, not both");
    }
    if (!shot.window.outside.empty()) return;
    const BackgroundSettings& view = shot.background;
    if (view.field_of_view || !view.pan.always_zero() || !view.tilt.always_zero() ||
        view.projection == Projection::equirect) {
        throw Error(where_first(document, {"background.field_of_view_deg", "background.pan_deg",
                                           "background.tilt_deg", "background.projection"}),
                    "the view in a window is part of its plate, so it cannot be turned or zoomed; "
                    "that needs a window.outside");
    }
}

void require_frames(const CornerTrack& track, const Shot& shot) {
    const int first = track.lines.begin()->first;
    const int last = track.lines.rbegin()->first;
    if (first == last || (first <= shot.frames.front() && shot.frames.back() <= last)) return;
    throw Error({shot.window.track.string()},
                fmt::format("the track has frames {}-{}, and the shot has {}-{}; set `frames`, or "
                            "background.first_frame to renumber a movie",
                            first, last, shot.frames.front(), shot.frames.back()));
}

}  // namespace

void fit_window(Shot& shot, const Assets& assets, const Document& document) {
    refuse_conflicts(shot, document);
    const auto [width, height] = assets.background->size();
    if (!document.has("resolution")) shot.resolution = {width, height};
    // `projection: plate` is true of the room, and says nothing of another outside.
    Projection& projection = shot.background.projection;
    if (projection != Projection::equirect)
        projection = assets.outside ? Projection::automatic : Projection::plate;
    FittedWindow window{.plate_size = {width, height}};
    const Vec2& size = window.plate_size;
    window.corners = shot.window.corners.value_or(
        CornerCurves{0.0, 0.0, size.x(), 0.0, size.x(), size.y(), 0.0, size.y()});
    CornerTrack track;
    if (!shot.window.track.empty()) {
        track = read_corner_track(shot.window.track);
        require_frames(track, shot);
        window.corners = track.corners;
    }

    const std::set<double> instants = instants_of(window.corners);
    const auto fault = [&](double frame, const std::string& cause) {
        const auto line = track.lines.lower_bound(static_cast<int>(frame));
        return Error(
            line == track.lines.end() ? document.where("window.corners")
                                      : Location{shot.window.track.string(), line->second},
            instants.size() == 1 ? cause : fmt::format("at frame {:.7g}, {}", frame, cause));
    };
    for (const double frame : instants) {
        if (const auto cause = fault_in(window.corners_at(frame))) throw fault(frame, *cause);
    }
    const double first = *instants.begin();
    const Quad quad = window.corners_at(first);
    if (const Vec2 down = quad[2] + quad[3] - quad[0] - quad[1]; down.normalized().y() < 0.5) {
        throw fault(first,
                    "the water would run sideways or up; start the corners at the top left, and "
                    "go on to the top right");
    }
    take_defaults(shot, window, first, document);
    const auto raster_at = [&](double frame) {
        return shot.camera.raster_at(frame, shot.resolution[0], shot.resolution[1]);
    };
    for (const double frame : instants) {
        const double angle = window.corner_angle(frame, raster_at(frame));
        if (std::abs(angle - pi / 2) <= most_skew) continue;
        throw fault(frame,
                    fmt::format("the corners cannot be a rectangle: through a lens of {:.0f} mm, "
                                "their edges meet at {:.0f} degrees. Check them, and "
                                "camera.focal_length_mm",
                                shot.camera.focal_length.at(frame) / unit::mm, angle / unit::deg));
    }
    window.measure(first, raster_at(first), shot.window.width);
    shot.fitted_window = window;
    if (assets.window_matte) {
        check_shape_of(*assets.window_matte, size, document.where("window.matte"));
        shot.fitted_window->shown =
            glass_in(assets.window_matte, shot, document.where("window.matte"));
    }
    suit_the_rain(shot.water, window, document);
    if (-shot.first_view().camera.pose.position.z() <= shot.glazing.thickness) {
        throw Error(document.where("pane.thickness_mm"),
                    "at this scale the camera is inside the glass; raise window.width_mm");
    }
}

}  // namespace rainshot
