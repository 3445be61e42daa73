#include "render/water_tile.h"

#include <algorithm>

#include "core/random.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/water_tile.cpp"
#include <hwy/foreach_target.h>
// The order matters: these must follow foreach_target.h.
#include "render/water_rays-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {
namespace {

/// Finds the samples of a tile that meet water, and sends rays through them.
class TileTracer {
public:
    TileTracer(const TileContext& context, int left, int top, float index, WaterTile& tile)
        : context_(context),
          corner_(context.raster.slope_at(left, top).cast<float>()),
          step_(static_cast<float>(context.raster.step)),
          pixel_size_(static_cast<float>(context.raster.step * context.camera.apparent_distance())),
          left_(left),
          top_(top),
          tile_(tile),
          rays_(context, context.raster.slope_at(left + tile_size / 2.0, top + tile_size / 2.0),
                index, light_.data()) {
        light_.fill(Dome::Texel::Zero());
        tile_.planes[3].fill(0);
        tile_.id.fill(0);
        // The reach changes so slowly that across a tile it is a straight line.
        const double middle =
            context.raster.slope_at(left + tile_size / 2.0, top + tile_size / 2.0).squaredNorm();
        const double rate =
            (context.camera.reach(middle + 1e-4) - context.camera.reach(middle)) / 1e-4;
        reach_rate_ = static_cast<float>(rate);
        reach_ = static_cast<float>(context.camera.reach(middle) - rate * middle);
    }

    void trace(Group group) {
        Box bounds = group.front()->bounds;
        motion_.setZero();
        running_ = is_running(group);
        for (const Piece* piece : group) {
            bounds = bounds.joined(piece->bounds);
            motion_ = motion_.cwiseMax(piece->motion.cwiseAbs());
        }
        const auto row_of = [&](const Vec2& point) {
            return context_.raster.pixel_of(context_.camera.slope_towards(point)).y() - top_;
        };
        const double first_row = std::clamp<double>(row_of(bounds.high) - 0.5, 0, tile_size);
        const double last_row = std::clamp<double>(row_of(bounds.low) + 0.5, -1, tile_size - 1);

        covered_.fill(0);
        for (int y = static_cast<int>(first_row); y <= static_cast<int>(last_row); ++y) {
            for (int x = 0; x < tile_size; x += lanes) sample_pixels(group, x, y);
        }
        trace_samples(group);

        for (int i = 0; i < tile_pixels; ++i) {
            if (context_.with_ids && covered_[i] > 0 && covered_[i] >= tile_.planes[3][i]) {
                const int row = i / tile_size;
                const Triple<V> p =
                    on_pane(splat<V>(i % tile_size + 0.5F), splat<V>(row + 0.5F)).point;
                tile_.id[i] =
                    static_cast<float>(owner_at(group, hn::GetLane(p.x), hn::GetLane(p.y)).id);
            }
        }
        for (int i = 0; i < tile_pixels; ++i) tile_.planes[3][i] += covered_[i];
    }

    /// Whatever did not reach the world outside ends in the room.
    void finish() {
        rays_.finish();
        const Rgb& room = context_.room;
        for (int i = 0; i < tile_pixels; ++i) {
            const float coverage = tile_.planes[3][i];
            // Drops that pass one place at different times can add up to more than all of it.
            const float scale = 1 / std::max(coverage, 1.0F);
            const float indoors = std::max(coverage - light_[i][3], 0.0F);
            for (int c = 0; c < 3; ++c)
                tile_.planes[c][i] = (light_[i][c] * context_.tint[c] + indoors * room[c]) * scale;
            tile_.planes[3][i] = coverage * scale;
        }
    }

private:
    struct OnPane {
        V slope_x, slope_y;
        Triple<V> point;
    };

    HWY_INLINE OnPane on_pane(V x, V y) const {
        const V slope_x = hn::MulAdd(x, splat<V>(step_), splat<V>(corner_.x()));
        const V slope_y = hn::NegMulAdd(y, splat<V>(step_), splat<V>(corner_.y()));
        const V reach = hn::MulAdd(slope_x, slope_x, slope_y * slope_y) * reach_rate_ + reach_;
        return {slope_x, slope_y, {slope_x * reach, slope_y * reach, hn::Zero(Wide())}};
    }

    /// Judges a run of pixels by their centres, and queues the samples that each one needs.
    HWY_INLINE void sample_pixels(Group group, int first_x, int y) {
        const Triple<V> centre =
            on_pane(hn::Iota(Wide(), first_x + 0.5F), splat<V>(y + 0.5F)).point;
        const Field<V> field = normalised(field_of(group, centre, hn::Zero(Wide())));
        const V slope =
            hn::Sqrt(hn::MulAdd(field.gradient.x, field.gradient.x, squared(field.gradient.y)));
        const V swing = 0.5F * (hn::Abs(field.gradient.x) * motion_.x() +
                                hn::Abs(field.gradient.y) * motion_.y());
        // The field is concave, so it stays below its tangent.
        const Mask near = slope * (0.8F * pixel_size_) + 1.15F * swing + field.depth > 0;
        if (hn::AllFalse(Wide(), near)) return;

        // Samples go where the picture changes fastest: at edges, where the surface is steep
        // enough to reflect, and in small drops.
        // On the glass the gradient is shorter than at the surface above, by this factor.
        const V shorter =
            1 / hn::Sqrt(at_least(hn::MulAdd(2 * field.depth, field.falloff, splat<V>(1)), 0.01F));
        const V bend = field.falloff * shorter * pixel_size_;
        const Mask inside = field.depth > slope * (0.7F * pixel_size_) + swing;
        const V edge_slope = safe_sqrt(hn::MulAdd(2 * field.depth, field.falloff, squared(slope)));
        const V steepest = hn::Min(hn::MulAdd(slope, shorter, 0.7F * bend), edge_slope * shorter);
        const auto count = [](Mask mask) HWY_ATTR { return hn::IfThenElseZero(mask, splat<V>(1)); };
        const V by_size =
            at_most(count(hn::Not(inside)) + count(bend > 0.2F) + count(bend > 0.35F), 2);
        // Running water is seen only for a moment, and its rims get no second look.
        const V by_slope = count(steepest > 0.56F) * (running_ ? 1 : 2) + count(steepest > 0.75F);
        // Motion blur needs more instants than the fewest samples have.
        const V detail = hn::Max(hn::Max(by_size, by_slope), count(swing > 0.5F * pixel_size_));
        HWY_ALIGN_MAX std::array<float, lanes> details;
        hn::Store(hn::IfThenElse(near, detail, splat<V>(-1)), Wide(), details.data());

        for (int i = 0; i < lanes; ++i) {
            if (details[i] < 0) continue;
            const Pattern& pattern = context_.patterns[static_cast<size_t>(details[i])];
            if (samples_.size() + pattern.count > batch) trace_samples(group);
            queue_samples(pattern, first_x + i, y);
        }
    }

    HWY_INLINE void queue_samples(const Pattern& pattern, int x, int y) {
        // The same instants in every pixel would show as copies of a moving drop.
        const float delay =
            motion_.sum() > 0
                ? static_cast<float>(to_unit(mix(left_ + x, top_ + y)) - 0.5) / pattern.count
                : 0;
        for (int i = 0; i < pattern.count; i += lanes) {
            samples_.push(
                std::min(lanes, pattern.count - i),
                {hn::LoadU(Wide(), &pattern.x[i]) + x, hn::LoadU(Wide(), &pattern.y[i]) + y,
                 hn::LoadU(Wide(), &pattern.phase[i]) + delay, splat<V>(1.0F / pattern.count),
                 splat<V>(y * tile_size + x)});
        }
    }

    void trace_samples(Group group) {
        samples_.drain([&](const RayQueue<5>::Row& row, Mask live) HWY_ATTR {
            const auto& [x, y, phase, weight, pixel] = row;
            const OnPane at = on_pane(x, y);
            rays_.enter(group, live, at.point, at.slope_x, at.slope_y, phase, weight, pixel);
        });
        rays_.trace(group, motion_.norm(), running_, covered_.data());
    }

    const TileContext& context_;
    Vec2f corner_;
    float step_;
    float pixel_size_;
    float reach_ = 0;
    float reach_rate_ = 0;
    Vec2f motion_ = Vec2f::Zero();  ///< The most that the group in hand moves, each way.
    bool running_ = false;
    int left_;
    int top_;
    WaterTile& tile_;
    std::array<float, tile_pixels> covered_{};
    std::array<Dome::Texel, tile_pixels> light_;
    RayQueue<5> samples_;
    WaterRays rays_;
};

}  // namespace

void trace_tile(const TileContext& context, std::span<const Group> groups, int left, int top,
                WaterTile& tile) {
    const auto trace = [&](int channel, WaterTile& into) HWY_ATTR {
        TileTracer tracer(context, left, top, water_index_of(channel, context.dispersion), into);
        for (const Group group : groups) tracer.trace(group);
        tracer.finish();
    };
    trace(1, tile);
    if (context.dispersion == 0) return;
    for (const int channel : {0, 2}) {
        WaterTile coloured;
        trace(channel, coloured);
        tile.planes[channel] = coloured.planes[channel];
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(trace_tile);

void WaterTile::add(const WaterTile& other) {
    using Values = Eigen::Array<float, tile_pixels, 1>;
    const auto of = [](const auto& values) { return Eigen::Map<const Values>(values.data()); };
    Eigen::Map<Values>(id.data()) =
        (of(other.planes[3]) > of(planes[3])).select(of(other.id), of(id));
    const Values scale = (of(planes[3]) + of(other.planes[3])).max(1).inverse();
    for (size_t c = 0; c < planes.size(); ++c) {
        Eigen::Map<Values>(planes[c].data()) = (of(planes[c]) + of(other.planes[c])) * scale;
    }
}

Patterns patterns_for(int samples) {
    const auto quarters = [&](int count) {
        return Pattern(std::max(std::min(samples, 256) * count / 4, 1));
    };
    return {quarters(1), quarters(2), quarters(4), quarters(8)};
}

void trace_water_tile(const TileContext& context, std::span<const Group> groups, int left, int top,
                      WaterTile& tile) {
    HWY_DYNAMIC_DISPATCH(trace_tile)(context, groups, left, top, tile);
}

}  // namespace rainshot
#endif
