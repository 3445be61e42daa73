#include "render/reference_path.h"

#include <algorithm>
#include <cmath>

#include "core/bins.h"
#include "optics/dielectric-inl.h"
#include "surface/field-inl.h"

namespace rainshot {
namespace {

using namespace HWY_NAMESPACE;
using One = hn::Vec<Single>;

constexpr int most_events = 48;

Triple<One> as_lanes(const Vec3f& v) {
    return {splat<One>(v.x()), splat<One>(v.y()), splat<One>(v.z())};
}

Vec3f as_vector(const Triple<One>& v) {
    return {hn::GetLane(v.x), hn::GetLane(v.y), hn::GetLane(v.z)};
}

Box wet_area(const Surface& surface) {
    Box area;
    for (const Piece& piece : surface.pieces) area = area.joined(piece.bounds);
    return area.grown(1.0_mm);
}

}  // namespace

class ReferencePaths::Path {
public:
    Path(const ReferencePaths& scene, const Start& start)
        : scene_(scene), camera_(scene.moment_.camera), time_(start.time), choice_(start.choice) {
        const Vec2 lens = start.lens * camera_.aperture_radius;
        const Vec2 slope =
            camera_.raster.slope_at(start.pixel.x(), start.pixel.y()) - lens / camera_.focus;
        const Vec2 inner = lens + slope * (camera_.distance - camera_.thickness);
        point_ = Vec3f(inner.x(), inner.y(), -camera_.thickness);
        direction_ = Vec3f(slope.x(), slope.y(), 1).normalized();
    }

    Result follow(Random& random) {
        const Rgb& room = scene_.moment_.room;
        const float pane = camera_.pane_index();
        const bool entered = cross(Vec3f::UnitZ(), pane);
        const Vec3f entering = entered ? direction_ : refraction_;
        const Vec3f first = point_ + entering * (camera_.thickness / entering.z());
        const Probe under = probe({first.x(), first.y(), 0});
        const uint32_t id = under.depth > 0 ? id_at(under.group, first.x(), first.y()) : 0;
        if (!entered) return {room, id};

        enum class In : uint8_t { glass, water, air } medium = In::glass;
        for (int event = 0; event < most_events; ++event) {
            if (medium == In::glass) {
                point_ += direction_ * (camera_.thickness / std::abs(direction_.z()));
                if (direction_.z() < 0) {
                    if (cross(-Vec3f::UnitZ(), 1 / pane)) break;
                    continue;
                }
                point_.z() = 0;
                const bool wet = probe(point_).depth > 0;
                if (!cross(Vec3f::UnitZ(), (wet ? water_index : 1) / pane)) continue;
                medium = wet ? In::water : In::air;
                if (!wet && !pass_fog(random)) break;
                continue;
            }
            const bool in_water = medium == In::water;
            if (march(in_water)) {
                const Vec3f outward = as_vector(outward_normal(probe(point_).field));
                if (cross(in_water ? outward : -outward,
                          in_water ? 1 / water_index : water_index)) {
                    medium = in_water ? In::air : In::water;
                }
            } else if (direction_.z() > 0) {
                return {scene_.moment_.world.radiance(direction_.normalized()), id};
            } else if (cross(-Vec3f::UnitZ(), pane / (in_water ? water_index : 1))) {
                medium = In::glass;
            }
        }
        // Light that stays trapped in the pane ends at its frame, which is as bright as the room.
        return {room, id};
    }

private:
    struct Probe {
        float depth = -1;
        float step = 1;  ///< No surface is nearer than this, or else it is a small share of a drop.
        Field<One> field{};
        Group group;
    };

    Probe probe(const Vec3f& point) const {
        Probe result;
        const Groups& groups = scene_.water_.at(point.head<2>().cast<double>());
        for (size_t i = 0; i < groups.size(); ++i) {
            const Field<One> field = field_of(groups[i], as_lanes(point), splat<One>(time_));
            const float depth = hn::GetLane(field.depth);
            const float steepness = std::max(1.2F, 1.2F * as_vector(field.gradient).norm());
            result.step = std::min(result.step, std::max(std::abs(depth) / steepness,
                                                         0.03F / hn::GetLane(field.curvature)));
            if (i == 0 || depth > result.depth) {
                result.depth = depth;
                result.field = field;
                result.group = groups[i];
            }
        }
        return result;
    }

    /// Moves to the water's surface if the ray meets it; otherwise to the glass, if it heads there.
    bool march(bool in_water) {
        const float to_glass = -point_.z() / direction_.z();
        const float end =
            direction_.z() > 0 ? (scene_.top_ - point_.z()) / direction_.z() : to_glass;
        const auto longest_step =
            static_cast<float>(scene_.cell_size_ / 2 / direction_.head<2>().norm());
        float near = 0;
        for (Probe at = probe(point_); near < end;) {
            float far = std::min(near + std::min(at.step, longest_step), end);
            const Vec3f next = point_ + direction_ * far;
            if (!scene_.wet_.contains(next.head<2>().cast<double>())) break;
            at = probe(next);
            if ((at.depth > 0) != in_water) {
                for (int i = 0; i < 9; ++i) {
                    const float middle = (near + far) / 2;
                    ((probe(point_ + direction_ * middle).depth > 0) == in_water ? near : far) =
                        middle;
                }
                point_ += direction_ * ((near + far) / 2);
                return true;
            }
            near = far;
        }
        if (direction_.z() <= 0) {
            point_ += direction_ * std::min(to_glass, 10.0F);
            point_.z() = 0;
        }
        return false;
    }

    /// Takes one branch, and rescales `choice_` within it so that it stays evenly spread.
    bool branch(double probability) {
        const bool taken = choice_ < probability;
        choice_ = taken ? choice_ / probability : (choice_ - probability) / (1 - probability);
        return taken;
    }

    /// Refracts or reflects, as often as Fresnel says. True if the ray went through.
    bool cross(const Vec3f& normal, float eta) {
        if (eta == 1) return true;
        const Crossing<One> crossing = cross_interface(splat<One>(direction_.dot(normal)), eta);
        refraction_ = as_vector(refracted(as_lanes(direction_), as_lanes(normal), crossing, eta));
        const bool through = !branch(hn::GetLane(crossing.reflectance));
        direction_ = through
                         ? refraction_
                         : as_vector(reflected(as_lanes(direction_), as_lanes(normal), crossing));
        direction_.normalize();
        return through;
    }

    /// False if the fog sends the ray back indoors.
    bool pass_fog(Random& random) {
        const Fog& fog = scene_.moment_.surface.fog;
        if (!fog.present()) return true;
        const Vec2 at = point_.head<2>().cast<double>();
        if (!branch(fog.cover(at, 0) * fog.uncleared(at, scene_.lanes_.at(at)))) return true;
        double left = 1;
        for (const Fog::Lobe& lobe : fog.lobes()) {
            if (branch(lobe.share / left)) {
                for (int axis = 0; axis < 2; ++axis)
                    direction_[axis] += direction_.z() * lobe.sigma * random.normal();
                direction_.normalize();
                return true;
            }
            left -= lobe.share;
        }
        return false;
    }

    const ReferencePaths& scene_;
    const Camera& camera_;
    float time_;
    double choice_;
    Vec3f point_;
    Vec3f direction_;
    Vec3f refraction_ = Vec3f::UnitZ();  ///< At the last interface, taken or not.
};

ReferencePaths::ReferencePaths(const Moment& moment)
    : moment_(moment),
      wet_(wet_area(moment.surface)),
      cell_size_(std::max(0.6_mm, wet_.size().maxCoeff() / 1000)),
      water_(wet_, cell_size_),
      lanes_(wet_, 4 * cell_size_) {
    // Each cell also knows the water within a step of it, so no step can pass over any.
    std::vector<CellRange> ranges;
    for (const Piece& piece : moment.surface.pieces) {
        ranges.push_back(water_.range_of(piece.bounds.grown(cell_size_ / 2)));
        top_ = std::max(top_, piece.height);
    }
    const Bins bins(water_.columns(), water_.rows(), ranges);
    size_t cell = 0;
    water_.each(water_.everywhere(),
                [&](Groups& groups) { groups.assign(moment.surface.pieces, bins[cell++]); });

    const std::vector<Lane>& lanes = moment.surface.fog.lanes();
    for (uint32_t i = 0; i < lanes.size(); ++i) {
        lanes_.each(lanes_.range_of(lanes[i].hull.bounds()),
                    [&](std::vector<uint32_t>& list) { list.push_back(i); });
    }
}

ReferencePaths::Result ReferencePaths::trace(const Start& start, Random& random) const {
    return Path(*this, start).follow(random);
}

}  // namespace rainshot
