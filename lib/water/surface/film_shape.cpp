#include "water/surface/film_shape.h"

#include <algorithm>
#include <cmath>

#include "base/core/random.h"
#include "water/surface/dirt.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "water/surface/film_shape.cpp"
#include <hwy/foreach_target.h>
// The order matters: what follows must come after foreach_target.h.
#include "water/surface/film_edge-inl.h"
#include "water/surface/node_grid-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

// Lengths here are in millimetres, as in the pattern.
namespace {

constexpr int nodes = FilmShaper::nodes;

HWY_INLINE V dirt_at(V x, V y) {
    const auto index = [](V place) HWY_ATTR {
        return hn::And(hn::NearestInt(place * (1 / (DirtMap::cell * per_metre))),
                       hn::Set(Ints(), DirtMap::period - 1));
    };
    return hn::GatherIndex(Wide(), DirtMap::get().values.data(),
                           index(y) * hn::Set(Ints(), DirtMap::size) + index(x));
}

/// (1 - t^2)^3 between -1 and 1. Its integral is 32/35.
HWY_INLINE V bump(V t) {
    const V parabola = at_least(1 - squared(t), 0);
    return squared(parabola) * parabola;
}

/// Within 1% between 0.1 and 50, by one step of Halley's method.
HWY_INLINE V cube_root(V value) {
    const V guess = 1.07F * hn::Sqrt(hn::Sqrt(value));
    const V cube = squared(guess) * guess;
    return guess * (cube + 2 * value) / (2 * cube + value);
}

/// The flux of a row of rivulets, with a mean of 1.
HWY_INLINE V rivulets(uint32_t key, V across, float spacing) {
    const V place = across * (1 / spacing);
    const V number = hn::Floor(place);
    const auto [offset, size] = random_pair(word_of(number) * word(0x9e3779b1U) + word(key));
    const V per_half_width = spacing / (2.0F + 0.9F * size);
    return bump((place - number - 0.5F - 0.25F * offset) * per_half_width) * per_half_width *
           (1 + 0.8F * size) * (35.0F / 32);
}

/// A field that is so smooth that every fourth row of nodes holds it, as a cubic B-spline.
class SmoothField {
public:
    static constexpr int stride = 4;
    static constexpr int rows = nodes / stride + 3;

    HWY_INLINE void set(int column, int row, V values) {
        hn::StoreU(values, Wide(), &values_[row * nodes + column]);
    }
    HWY_INLINE V at(int column, int node_row) const {
        static constexpr std::array<std::array<float, 4>, stride> weights{
            {{64, 256, 64, 0}, {27, 235, 121, 1}, {8, 184, 184, 8}, {1, 121, 235, 27}}};
        const float* first = &values_[node_row / stride * nodes + column];
        const std::array<float, 4>& weight = weights[node_row % stride];
        const auto term = [&](ptrdiff_t i) HWY_ATTR RAINSHOT_INLINE {
            return hn::LoadU(Wide(), first + i * nodes) * weight[i];
        };
        return (term(0) + term(1) + term(2) + term(3)) * (1.0F / 384);
    }

private:
    std::array<float, static_cast<size_t>(rows) * nodes> values_;
};

/// Makes the shape of one window.
class WindowShaper {
public:
    WindowShaper(const FilmShaper& film, int column, int row, double cell)
        : film_(film),
          pattern_(film.pattern),
          first_column_(column * FilmShaper::core - FilmShaper::halo),
          first_row_(row * FilmShaper::core - FilmShaper::halo),
          cell_(static_cast<float>(cell / unit::mm)) {}

    FilmShaper::Window window() {
        if (!find_wetness()) return {};
        add_rivulets();
        for (const FilmWave& wave : pattern_.waves) add(wave);
        for (const FilmRing& ring : pattern_.rings) add(ring);
        find_bracket();
        return sampled();
    }

private:
    /// `visit(i, column, row, x, y)` is given each vector of nodes that meets `bounds`.
    template <class Visit>
    HWY_INLINE void each_in(const Box& bounds, Visit visit) const {
        const auto node = [&](double place, int first) {
            return static_cast<int>(std::clamp<double>(std::ceil(place / cell_) - first, 0, nodes));
        };
        const int left = node(bounds.low.x(), first_column_);
        const int right = node(bounds.high.x(), first_column_);
        if (left == right) return;
        const int top = node(bounds.high.y(), first_row_);
        for (int row = node(bounds.low.y(), first_row_); row < top; ++row) {
            for (int column = left / lanes * lanes; column < right; column += lanes)
                visit(row * nodes + column, column, row, x_of(column), y_of(row));
        }
    }
    template <class Visit>
    HWY_INLINE void each(Visit visit) const {
        each_in(Box::around(Vec2::Zero(), 1e12), visit);
    }
    template <class Visit>
    HWY_INLINE void each_smooth(Visit visit) const {
        for (int row = 0; row < SmoothField::rows; ++row) {
            for (int column = 0; column < nodes; column += lanes)
                visit(column, row, x_of(column), y_of((row - 1) * SmoothField::stride));
        }
    }

    HWY_INLINE V x_of(int column) const {
        return counting_from<V>(static_cast<float>(first_column_ + column)) * cell_;
    }
    HWY_INLINE V y_of(int row) const {
        return splat<V>(static_cast<float>(first_row_ + row) * cell_);
    }

    /// Returns false if the window is far from any water.
    bool find_wetness() {
        SmoothField smooth;
        V wettest = splat<V>(-1);
        each_smooth([&](int column, int row, V x, V y) HWY_ATTR {
            const V wet = wetness(film_, x, y);
            smooth.set(column, row, wet);
            wettest = hn::Max(wettest, wet);
        });
        if (hn::AllTrue(Wide(), wettest < -0.5F)) return false;
        each([&](int i, int column, int row, V, V)
                 HWY_ATTR { wet_.set(i, smooth.at(column, row)); });
        return true;
    }

    /// Two rows of rivulets wander across each other. Each waxes and wanes along its length, and
    /// all swell as the ripples pass.
    void add_rivulets() {
        std::array<SmoothField, 2> wander;
        SmoothField favour;
        each_smooth([&](int column, int row, V x, V y) HWY_ATTR {
            const Place place = place_in_flow(pattern_, x, y);
            const V slow = noise(pattern_.meanders, place, 61, 47);
            const V kinks = noise(NoiseLayer{pattern_.key + 111111}, place, 15, 9);
            wander[0].set(column, row, place.across + 2.8F * slow + 0.6F * kinks);
            wander[1].set(column, row, place.across - 3.6F * slow + 0.45F * kinks);
            favour.set(column, row, noise(NoiseLayer{pattern_.key + 333333}, place, 23, 85));
            swell_.set(column, row, noise(pattern_.swell, place, 11, 17));
        });
        const float even =
            1 - FilmPattern::rivulet_share - FilmPattern::wave_share * pattern_.ripples;
        each([&](int i, int column, int row, V, V) HWY_ATTR {
            const V first = smooth_ramp(-0.9F, 0.9F, favour.at(column, row));
            const V running = rivulets(pattern_.key, wander[0].at(column, row), 14) * first +
                              rivulets(~pattern_.key, wander[1].at(column, row), 23) * (1 - first);
            // A swell of deviation 1 leaves this a mean of 1.
            const float gain = 0.3F * pattern_.ripples;
            const V swelling =
                (squared(1 + gain * swell_.at(column, row)) + 0.2F) * (1 / (1.2F + square(gain)));
            flux_.set(i, (even + FilmPattern::rivulet_share * running) * swelling);
        });
    }

    /// The swell bends the fronts of waves and rings.
    HWY_INLINE Place place_from(const Vec2f& origin, int column, int row, V x, V y) const {
        const Place place = place_in_flow(pattern_, x, y);
        const V bend = at_most(at_least(swell_.at(column, row), -3), 3);
        return {place.across - origin.x(), place.down - origin.y() + 0.8F * bend};
    }

    void add(const FilmWave& wave) {
        const float front = pattern_.front_length;
        const float per_tail = 1 / (FilmWave::tail_per_half_width * wave.half_width);
        each_in(wave.bounds, [&](int i, int column, int row, V x, V y) HWY_ATTR {
            const Place place = place_from(wave.front, column, row, x, y);
            const V side = place.across * (1 / wave.half_width);
            const V behind = side * (wave.skew - wave.sweep * side) - place.down;
            const V tail = at_most(at_least(1 - behind * per_tail, 0), 1);
            // Surface tension sends a small ripple ahead of the front.
            const V profile = smooth_ramp(-front, front, behind) * squared(tail) * tail +
                              0.035F * bump(behind * (1 / (1.1F * front)) + 2.2F);
            flux_.set(i,
                      flux_.at(i) + wave.flux * squared(at_least(1 - squared(side), 0)) * profile);
        });
    }

    void add(const FilmRing& ring) {
        each_in(ring.bounds, [&](int i, int column, int row, V x, V y) HWY_ATTR {
            const Place place = place_in_flow(pattern_, x, y);
            const V across = place.across - ring.centre.x();
            const V down = place.down - ring.centre.y() +
                           0.4F * at_most(at_least(swell_.at(column, row), -3), 3);
            const V distance = hn::Sqrt(squared(across) + squared(down) + 0.05F);
            const V kept = 1 - ring.drained * smooth_ramp(-0.9F, 0.2F, -down / distance);
            raised_.set(i, raised_.at(i) +
                               ring.height * kept *
                                   bump((distance - ring.radius) * (1 / FilmRing::half_thickness)));
        });
    }

    /// Water gathers in a rim where an edge dams it, and falls to the glass in a meniscus.
    void find_bracket() {
        constexpr float meniscus = 1.1F;
        constexpr float sunk = FilmShaper::sunk * per_metre;
        const float dirt = film_.dirt * per_metre;
        each([&](int i, int column, int row, V x, V y) HWY_ATTR {
            const auto [left, right, below, above] = wet_.neighbours(i);
            auto [inside, damming] =
                edge_of(film_, x, y, wet_.at(i), (right - left) * (0.5F / cell_),
                        (above - below) * (0.5F / cell_));
            const V near = bump(inside * (1 / 3.0F));
            V rim = splat<V>(0);
            if (!hn::AllFalse(Wide(), near > 0)) {
                inside = inside + dirt * near * dirt_at(x, y);
                rim = near * (1 + 30 * squared(at_least(0.55F + 0.6F * damming, 0))) *
                      at_least(1 + 0.3F * swell_.at(column, row), 0.2F);
            }
            const V full = pattern_.thickness * cube_root(flux_.at(i) + rim) + raised_.at(i);
            const V up = at_most(inside * (1 / meniscus), 1);
            // Dry glass must lie deep enough that the film swells no drop on it.
            const V height = at_least(
                full * up * (2 - at_least(up, 0)) + 0.4F * at_most(inside + 0.6F, 0), -1.5F);
            bracket_.set(i, height * (at_least(height, 0) + 2 * sunk));
        });
    }

    FilmShaper::Window sampled() const {
        constexpr float mm = unit::mm;
        constexpr float sunk = FilmShaper::sunk * per_metre;
        SampledShape shape{nodes, nodes, cell_ * mm, 0,
                           std::vector<SampledShape::Node>(bracket_.count())};
        V highest = splat<V>(0);
        Word checksum = word(0);
        each([&](int i, int column, int row, V, V) HWY_ATTR {
            const auto [left, right, below, above] = bracket_.neighbours(i);
            // The two outer rings of nodes lack neighbours, and are made dry.
            const V across =
                hn::Abs(counting_from<V>(static_cast<float>(column)) - (nodes - 1) / 2.0F);
            const Mask known =
                at_least(across, std::abs(static_cast<float>(row) - (nodes - 1) / 2.0F)) <
                nodes / 2.0F - 2;
            const V here = hn::IfThenElse(known, bracket_.at(i), splat<V>(-3 * sunk));
            const V per_step = hn::IfThenElseZero(known, splat<V>(0.5F * mm / cell_));
            hn::StoreInterleaved4(here * square(mm), (right - left) * per_step,
                                  (above - below) * per_step, splat<V>(FilmShaper::sunk), Wide(),
                                  shape.nodes[i].data());
            highest = hn::Max(highest, here);
            checksum =
                (hn::RotateRight<13>(checksum) + hn::BitCast(Words(), here)) * word(0x9e3779b1U);
        });
        const float bracket = hn::GetLane(hn::MaxOfLanes(Wide(), highest));
        shape.height = mm * (std::sqrt(square(sunk) + bracket) - sunk);
        std::array<uint32_t, lanes> sums{};
        hn::StoreU(checksum, Words(), sums.data());
        uint64_t hash = hash_of(first_column_, first_row_, static_cast<double>(cell_));
        for (const uint32_t sum : sums) hash = mix(hash, sum);
        return {std::move(shape), hash};
    }

    const FilmShaper& film_;
    const FilmPattern& pattern_;
    int first_column_;
    int first_row_;
    float cell_;
    SmoothField swell_{};
    NodeGrid wet_{nodes, nodes};
    NodeGrid flux_{nodes, nodes};    ///< Over the film's mean.
    NodeGrid raised_{nodes, nodes};  ///< By raindrops.
    NodeGrid bracket_{nodes, nodes};
};

}  // namespace

FilmShaper::Window film_window(const FilmShaper& film, int column, int row, double cell) {
    return WindowShaper(film, column, row, cell).window();
}

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {

HWY_EXPORT(film_window);

FilmShaper::Window FilmShaper::window(int column, int row, double cell) const {
    return HWY_DYNAMIC_DISPATCH(film_window)(*this, column, row, cell);
}

}  // namespace rainshot
#endif
