#include "light/render/fast/water_tile.h"

#include <algorithm>

#include "base/core/random.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light/render/fast/water_tile.cpp"
#include <hwy/foreach_target.h>
// The order matters: these must follow foreach_target.h.
#include "light/render/fast/pixel_survey-inl.h"
#include "light/render/fast/water_rays-inl.h"
#include "light/render/tile_place-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {
namespace {

/// Finds the samples of a tile that meet water, and sends rays through them.
class TileTracer {
public:
    TileTracer(const ExitRayInputs& context, int left, int top, int channel, ExitRays& exits)
        : context_(context),
          place_(context.projection, left, top),
          ior_(water_ior_of(channel, context.dispersion)),
          optics_(context, place_.middle, ior_),
          left_(left),
          top_(top),
          exits_(exits),
          rays_(context, optics_, ior_, wet_samples_.data(), exits.rays[channel]),
          survey_(optics_, ior_) {
        if (context.lens) {
            lens_points_.emplace(*context.lens, context.projection.raster.slope_at(
                                                    place_.middle.x(), place_.middle.y()));
        }
        for (int first = 0; first < blocks; first += lanes) bound_blocks(first);
        exits.coverage.fill(0);
        exits.id.fill(0);
        exits.rays[channel].counts.clear();
        exits.rays[channel].values.clear();
    }

    void trace(Group group) {
        optics_.begin(group);
        rays_.begin(group);
        survey_.begin(group);
        picked_.resize(group.size() * (WaterRays::pack / run));
        const std::array<uint32_t, blocks> primitives = primitives_by_block(group);
        for (int block = 0; block < blocks; ++block) {
            if (primitives[block] == 0) continue;
            survey_.choose(primitives[block]);
            for (int i = 0; i < square(block_size); i += lanes) survey_pixels(block, i);
        }
        if (needs_.size() == 0) return;
        sample_pixels(group);
        add_coverage(group);
    }

    void finish() { rays_.finish(); }

private:
    /// Pixels are surveyed in squares, which fewer primitives reach than would a row.
    static constexpr int block_size = 4;
    static constexpr int blocks = tile_pixels / square(block_size);
    /// So many samples share their choice of primitives, whatever the width of a vector.
    static constexpr int run = 16;

    static_assert(WaterRays::pack % run == 0);

    /// The columns of `needs_`.
    enum class Need : uint8_t { x, y, detail, guess, motion, primitives };

    struct Cell {
        V x, y;
    };

    /// Of a square, `block_size` wide, counted row by row from `first`.
    static HWY_INLINE Cell cells_from(int first) {
        const V index = counting_from<V>(first);
        const V y = hn::Floor(index * (1.0F / block_size));
        return {index - y * block_size, y};
    }

    /// Finds the boxes on the pane that hold all the samples of a vector of blocks.
    HWY_INLINE void bound_blocks(int first) {
        const auto [column, row] = cells_from(first);
        auto& [low, high] = block_bounds_[first / lanes];
        low = {splat<V>(1e9F), splat<V>(1e9F)};
        high = {splat<V>(-1e9F), splat<V>(-1e9F)};
        const std::array sides{-optics_.lens_margin, block_size + optics_.lens_margin};
        for (const float x : sides) {
            for (const float y : sides) {
                const Vec3<V> corner = place_.point(column * block_size + x, row * block_size + y);
                low = {hn::Min(low.x, corner.x), hn::Min(low.y, corner.y)};
                high = {hn::Max(high.x, corner.x), hn::Max(high.y, corner.y)};
            }
        }
    }

    HWY_INLINE std::array<uint32_t, blocks> primitives_by_block(Group group) const {
        static_assert(blocks == square(block_size));
        const PrimitiveBits bits(group);
        std::array<uint32_t, blocks> primitives{};
        for (int first = 0; first < blocks; first += lanes) {
            const auto& [low, high] = block_bounds_[first / lanes];
            auto found = hn::Zero(Ints());
            for (size_t i = 0; i < group.size(); ++i) {
                const Vec2f least = group[i]->bounds.low.cast<float>();
                const Vec2f most = group[i]->bounds.high.cast<float>();
                const Mask meets = hn::And(hn::And(high.x > least.x(), high.y > least.y()),
                                           hn::And(low.x < most.x(), low.y < most.y()));
                const auto bit = hn::Set(Ints(), static_cast<int32_t>(bits.of(i)));
                found = hn::Or(found, hn::IfThenElseZero(hn::RebindMask(Ints(), meets), bit));
            }
            const hn::RebindToUnsigned<Wide> words;
            hn::StoreU(hn::BitCast(words, found), words, &primitives[first]);
        }
        return primitives;
    }

    HWY_INLINE void survey_pixels(int block, int first) {
        const auto [column, row] = cells_from(first);
        const int left = block % block_size * block_size;
        const int top = block / block_size * block_size;
        const V x = column + left;
        const V y = row + top;
        PixelSurvey::Needs needs;
        if (!survey_.judge(place_.point(x + 0.5F, y + 0.5F), needs)) return;
        needs_.push(needs.wet, {x, y, needs.detail, needs.guess, needs.motion,
                                hn::BitCast(Wide(), needs.primitives)});
    }

    void sample_pixels(Group group) {
        for (int i = 0; i < needs_.size(); ++i) {
            const auto need = [&](Need column) {
                return needs_.column(static_cast<size_t>(column))[i];
            };
            const SamplePattern& pattern =
                context_.lens ? *context_.lens->pattern
                              : (*context_.patterns)[static_cast<size_t>(need(Need::detail))];
            if (samples_.size() + pattern.count > batch) trace_samples(group);
            queue_samples(pattern, need(Need::x), need(Need::y), need(Need::guess),
                          need(Need::motion), std::bit_cast<uint32_t>(need(Need::primitives)));
        }
        needs_.clear();
        trace_samples(group);
    }

    HWY_INLINE void queue_samples(const SamplePattern& pattern, float x, float y, float guess,
                                  float motion, uint32_t primitives) {
        const float sample_weight = pattern.weight;
        const float pixel = y * tile_size + x;
        weights_[static_cast<int>(pixel)] = sample_weight;
        wet_samples_[static_cast<int>(pixel)] = pattern.count;
        // The same instants in every pixel would show as copies of a moving drop.
        const uint64_t hash = motion > 0 || lens_points_
                                  ? mix(left_ + static_cast<int>(x), top_ + static_cast<int>(y))
                                  : 0;
        const float delay =
            motion > 0 ? static_cast<float>(to_unit(hash) - 0.5) * sample_weight : 0;
        // Samples that share out the lens too stand for more of the pixel each.
        const float area = optics_.pixel_area * (1 + motion / optics_.pixel_size) *
                           (lens_points_ ? std::sqrt(sample_weight) : sample_weight);
        for (int i = 0; i < pattern.count; i += lanes) {
            const int count = std::min(lanes, pattern.count - i);
            run_primitives_[samples_.size() / run] |= primitives;
            run_primitives_[(samples_.size() + count - 1) / run] |= primitives;
            samples_.push(
                count, {hn::LoadU(Wide(), &pattern.x[i]) + x, hn::LoadU(Wide(), &pattern.y[i]) + y,
                        hn::LoadU(Wide(), &pattern.phase[i]) + delay, splat<V>(sample_weight),
                        splat<V>(area), splat<V>(pixel), splat<V>(guess)});
            if (!lens_points_) continue;
            const size_t set = hash % LensPoints::sets;
            lens_samples_.push(count, {hn::LoadU(Wide(), &lens_points_->x[set][i]),
                                       hn::LoadU(Wide(), &lens_points_->y[set][i])});
        }
    }

    void trace_samples(Group group) {
        const PrimitiveBits bits(group);
        int first = 0;
        Group nearby;
        // This pads the lens's columns as the samples' are padded, and leaves them to be read.
        lens_samples_.drain([](const RayQueue<2>::Row& /*row*/, Mask /*live*/) HWY_ATTR {});
        samples_.drain([&](const RayQueue<7>::Row& row, Mask live) HWY_ATTR {
            if (first % run == 0) {
                nearby = bits.pick(std::exchange(run_primitives_[first / run], 0),
                                   &picked_[first % WaterRays::pack / run * group.size()]);
            }
            const auto& [x, y, phase, sample_weight, area, pixel, guess] = row;
            const auto lens = [&](size_t axis) HWY_ATTR {
                return hn::Load(Wide(), lens_samples_.column(axis) + first);
            };
            const PaneRay ray = context_.lens
                                    ? place_.ray(x, y, lens(0), lens(1),
                                                 static_cast<float>(context_.lens->camera.focus))
                                    : place_.ray(x, y);
            first += lanes;
            rays_.enter(nearby, live,
                        {ray.point, ray.in_air, phase, sample_weight, area, pixel, guess});
        });
        rays_.follow();
    }

    void add_coverage(Group group) {
        for (int i = 0; i < tile_pixels; i += lanes) {
            const V added = hn::ConvertTo(Wide(), hn::Load(Ints(), &wet_samples_[i])) *
                            hn::LoadU(Wide(), &weights_[i]);
            const V before = hn::LoadU(Wide(), &exits_.coverage[i]);
            hn::StoreU(before + added, Wide(), &exits_.coverage[i]);
            hn::Store(hn::Zero(Ints()), Ints(), &wet_samples_[i]);

            // A pixel takes the id of the group that covers most of it.
            const Mask most = hn::And(added > 0, added >= before);
            if (!context_.with_ids || hn::AllFalse(Wide(), most)) continue;
            const V id = id_at(group, place_.centres(i));
            hn::StoreU(hn::IfThenElse(most, id, hn::LoadU(Wide(), &exits_.id[i])), Wide(),
                       &exits_.id[i]);
        }
    }

    const ExitRayInputs& context_;
    TilePlace place_;
    float ior_;
    TileOptics optics_;
    std::optional<LensPoints> lens_points_;
    std::array<std::array<Cell, 2>, blocks / lanes> block_bounds_;
    int left_;
    int top_;
    ExitRays& exits_;
    HWY_ALIGN_MAX std::array<int32_t, tile_pixels> wet_samples_{};
    std::array<float, tile_pixels> weights_{};  ///< Of each pixel, that one of its samples has.
    std::array<uint32_t, batch / run> run_primitives_{};
    std::vector<const Primitive*> picked_;
    RayQueue<6> needs_;
    RayQueue<7> samples_;
    RayQueue<2> lens_samples_;
    WaterRays rays_;
    PixelSurvey survey_;
};

}  // namespace

void trace_tile(const ExitRayInputs& context, std::span<const Group> groups, int left, int top,
                ExitRays& exits) {
    exits.dispersed = context.dispersion != 0;
    // Green is last, so the coverage is its own.
    for (const int channel : {0, 2, 1}) {
        if (channel != 1 && !exits.dispersed) continue;
        TileTracer tracer(context, left, top, channel, exits);
        for (const Group group : groups) tracer.trace(group);
        tracer.finish();
    }
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(trace_tile);

SamplePatterns patterns_for(int samples) {
    constexpr int most = 256;
    static_assert(2 * most <= HWY_NAMESPACE::batch);
    const auto quarters = [&](int count) {
        return SamplePattern(std::max(std::min(samples, most) * count / 4, 1));
    };
    return {quarters(1), quarters(2), quarters(4), quarters(8)};
}

void trace_water_tile(const ExitRayInputs& context, std::span<const Group> groups, int left,
                      int top, ExitRays& exits) {
    HWY_DYNAMIC_DISPATCH(trace_tile)(context, groups, left, top, exits);
}

}  // namespace rainshot
#endif
