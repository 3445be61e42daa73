#if defined(RAINSHOT_RENDER_PIXEL_SURVEY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_RENDER_PIXEL_SURVEY_INL_H
#undef RAINSHOT_RENDER_PIXEL_SURVEY_INL_H
#else
#define RAINSHOT_RENDER_PIXEL_SURVEY_INL_H
#endif

#include <vector>

#include "base/simd/wide-inl.h"
#include "light/optics/dielectric-inl.h"
#include "light/render/fast/tile_optics.h"
#include "water/surface/field-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// Judges pixels by the field at their centres: which meet water, which primitives they meet, and
/// how many samples they need.
class PixelSurvey {
public:
    struct Needs {
        Mask wet;
        V detail;                  ///< An index into SamplePatterns.
        V guess;                   ///< At the distance to the still water's surface.
        V motion;                  ///< The most that any of its water moves.
        hn::Vec<Ints> primitives;  ///< As PrimitiveBits.
    };

    PixelSurvey(const TileOptics& optics, float ior)
        : optics_(optics),
          in_air_{splat<V>(optics.in_air.x()), splat<V>(optics.in_air.y()),
                  splat<V>(optics.in_air.z())},
          direction_(direction_in(ior, in_air_)),
          pixel_size_(optics.pixel_size) {}

    void begin(Group group) {
        group_ = group;
        running_ = is_running(group);
        swept_ = std::ranges::any_of(
            group, [](const Primitive* each) { return moves(*each) && each->velocity.isZero(0); });
        nearby_storage_.resize(group.size());
        members_.resize(group.size());
    }

    /// Narrows the survey to these primitives.
    void choose(uint32_t primitives) {
        const PrimitiveBits bits(group_);
        size_t count = 0;
        bits.each(primitives, [&](size_t index) {
            nearby_storage_[count] = group_[index];
            members_[count++].bit = static_cast<int32_t>(bits.of(index));
        });
        nearby_ = {nearby_storage_.data(), count};
    }

    /// Returns false, and leaves `needs` alone, if all of the pixels are dry.
    HWY_INLINE bool judge(const Vec3<V>& centre, Needs& needs) {
        V greatest = splat<V>(-1);
        for (size_t i = 0; i < nearby_.size(); ++i) {
            members_[i].field = greatest_field(*nearby_[i], centre);
            greatest = hn::Max(greatest, greatest_in_pixel(members_[i].field));
        }
        const Field<V> raw =
            smooth_max<V>(nearby_, [&](size_t i) HWY_ATTR { return members_[i].field; });
        // The blended field shows where necks swell, but has no slope in the middle of a gap.
        const Mask near = hn::Max(greatest, greatest_in_pixel(raw)) > 0;
        if (hn::AllFalse(Wide(), near)) return false;

        needs.guess = optics_.lens_margin > 0 ? splat<V>(0) : still_surface();
        find_primitives(needs);
        needs.wet = hn::And(near, hn::RebindMask(Wide(), needs.primitives != hn::Zero(Ints())));
        needs.detail = detail_for(normalised(raw), needs.motion);
        return true;
    }

private:
    struct alignas(64) Member {
        Field<V> field;
        V depth_at_surface;
        float strand;  ///< The same for all the windows on flowing water.
        int32_t bit;
    };

    /// A primitive's field is nearly concave, so it stays below its tangent.
    HWY_INLINE V greatest_in_pixel(const Field<V>& field) const {
        const auto change = [&](const Vec2f& step) HWY_ATTR {
            return hn::Abs(
                hn::MulAdd(field.gradient.x, splat<V>(step.x()), field.gradient.y * step.y()));
        };
        const V on_glass = hn::MulAdd(change(optics_.right) + change(optics_.down),
                                      splat<V>(0.5F + optics_.lens_margin), field.depth);
        return optics_.slanted ? on_glass + rise_along(field, in_air_) : on_glass;
    }

    static bool moves(const Primitive& primitive) { return primitive.travel > 0; }

    /// At the instant when the primitive is nearest.
    static HWY_INLINE Field<V> greatest_field(const Primitive& primitive, const Vec3<V>& point) {
        V time = splat<V>(0);
        if (!moves(primitive)) return field_of(primitive, point, time);
        Eigen::Matrix2f to_round = Eigen::Matrix2f::Identity();
        const Vec2f centre = ((primitive.hull.from + primitive.hull.to) / 2).cast<float>();
        const Cap* cap = std::get_if<Cap>(&primitive.shape);
        if (cap != nullptr)
            to_round << cap->to_round[0], cap->to_round[1], cap->to_round[1], cap->to_round[2];
        const Vec2f moved = to_round * primitive.motion;
        const Vec2f rate = to_round * moved / (moved.squaredNorm() + 1e-20F);
        time = (point.x - centre.x()) * rate.x() + (point.y - centre.y()) * rate.y();
        time = at_most(at_least(time, -0.5F), 0.5F);
        Field<V> field = field_of(primitive, point, time);
        if (cap != nullptr) return field;
        // Another outline may be nearest at any instant, and bulge beyond its tangent there.
        const V fall =
            field.gradient.x * primitive.motion.x() + field.gradient.y * primitive.motion.y();
        field.depth = field.depth + hn::Max(fall * (time + 0.5F), fall * (time - 0.5F)) +
                      hn::Sqrt(squared(field.gradient.x) + squared(field.gradient.y)) *
                          std::min(0.2F * primitive.travel, 3e-4F);
        return field;
    }

    HWY_INLINE V still_surface() const {
        V furthest = splat<V>(0);
        for (size_t i = 0; i < nearby_.size(); ++i) {
            if (moves(*nearby_[i])) continue;
            const Field<V>& field = members_[i].field;
            furthest = hn::Max(
                furthest, hn::IfThenElseZero(field.depth > 0, step_to_surface(field, direction_)));
        }
        return furthest;
    }

    /// Where windows overlap, all but one lie buried.
    HWY_INLINE void find_primitives(Needs& needs) {
        if (nearby_.size() == 1) {
            needs.primitives = hn::Set(Ints(), members_[0].bit);
            needs.motion = splat<V>(nearby_[0]->travel);
            return;
        }
        // Only still water can bury another, since it is there throughout.
        V top_depth = splat<V>(-1e9F);
        V top_strand = splat<V>(-1);
        Vec3<V> top_gradient{splat<V>(0), splat<V>(0), splat<V>(0)};
        for (size_t i = 0; i < nearby_.size(); ++i) {
            Member& member = members_[i];
            member.depth_at_surface = depth_along(member.field, direction_, needs.guess);
            const bool continues = i > 0 && nearby_[i - 1]->flows && nearby_[i]->flows;
            member.strand = continues ? members_[i - 1].strand : static_cast<float>(i);
            if (moves(*nearby_[i]) || optics_.lens_margin > 0) continue;
            const Mask higher = member.depth_at_surface > top_depth;
            top_depth = hn::Max(member.depth_at_surface, top_depth);
            top_strand = hn::IfThenElse(higher, splat<V>(member.strand), top_strand);
            top_gradient = select(higher, member.field.gradient, top_gradient);
        }

        needs.primitives = hn::Zero(Ints());
        needs.motion = splat<V>(0);
        for (size_t i = 0; i < nearby_.size(); ++i) {
            const Member& member = members_[i];
            const Vec3<V>& gradient = member.field.gradient;
            const V blend_radius = splat<V>(nearby_[i]->blend_radius);
            const V gain = hn::Abs(gradient.x - top_gradient.x) +
                           hn::Abs(gradient.y - top_gradient.y) +
                           0.5F * hn::Abs(gradient.z - top_gradient.z);
            const V blending =
                hn::IfThenZeroElse(top_strand == splat<V>(member.strand), blend_radius);
            const Mask meets =
                hn::And(greatest_in_pixel(member.field) > -blend_radius,
                        hn::MulAdd(gain, splat<V>(0.5F * pixel_size_), member.depth_at_surface) >=
                            hn::IfThenElse(top_depth > -blend_radius, top_depth - blending,
                                           splat<V>(-1e9F)));
            needs.primitives = hn::Or(
                needs.primitives,
                hn::IfThenElseZero(hn::RebindMask(Ints(), meets), hn::Set(Ints(), member.bit)));
            needs.motion =
                hn::Max(needs.motion, hn::IfThenElseZero(meets, splat<V>(nearby_[i]->travel)));
        }
    }

    /// Samples go where the picture changes fastest: at edges, where the surface is steep enough
    /// to reflect, and in small drops.
    HWY_INLINE V detail_for(const Field<V>& field, V motion) const {
        const V slope =
            hn::Sqrt(hn::MulAdd(field.gradient.x, field.gradient.x, squared(field.gradient.y)));
        // On the glass the gradient is shorter than at the surface above, by this factor.
        const V shorter =
            1 / hn::Sqrt(at_least(hn::MulAdd(2 * field.depth, field.falloff, splat<V>(1)), 0.01F));
        const V curvature = field.falloff * shorter;
        const V bend = curvature * pixel_size_;
        const V swing = 0.5F * motion * hn::MulAdd(0.5F * motion, curvature, slope);
        const Mask inside = field.depth > slope * (0.7F * pixel_size_) + swing;
        const V edge_slope = safe_sqrt(hn::MulAdd(2 * field.depth, field.falloff, squared(slope)));
        const V steepest = hn::Min(hn::MulAdd(slope, shorter, 0.7F * bend), edge_slope * shorter);
        const auto count = [](Mask mask) HWY_ATTR { return hn::IfThenElseZero(mask, splat<V>(1)); };
        const V by_size =
            at_most(count(hn::Not(inside)) + count(bend > 0.2F) + count(bend > 0.35F), 2);
        // Running water is seen only for a moment, and its rims get no second look.
        const V by_slope = count(steepest > 0.56F) * (running_ ? 1 : 2) + count(steepest > 0.75F);
        // Motion blur needs more instants than the fewest samples have.
        // Its grain shows sooner when the camera moves, since it then fills the frame.
        const V by_motion = count(swing > 0.5F * pixel_size_) +
                            count(motion > (swept_ ? 3 : 10) * pixel_size_) +
                            count(motion > (swept_ ? 10 : 20) * pixel_size_);
        return hn::Max(hn::Max(by_size, by_slope), by_motion);
    }

    const TileOptics& optics_;
    Vec3<V> in_air_;
    Vec3<V> direction_;  ///< In the water.
    float pixel_size_;
    bool running_ = false;
    bool swept_ = false;
    Group group_;
    Group nearby_;
    std::vector<const Primitive*> nearby_storage_;
    std::vector<Member> members_;
};

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
