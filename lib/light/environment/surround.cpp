#include "light/environment/surround.h"

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "base/core/units.h"
#include "base/image/pixels.h"

namespace rainshot {
namespace {

/// The fixed shapes lie on square maps of a direction's x and y, which need no trigonometry.
constexpr int map_side = 256;
constexpr double map_texel = 2.0 / map_side;

Vec2 direction_at(int x, int y) {
    return {(x + 0.5) * map_texel - 1, 1 - (y + 0.5) * map_texel};
}

/// The skyline's height above the horizon, and the shading of the sky and of the ground.
Texture landscape_map() {
    Image map(map_side, map_side);
    for (int y = 0; y < map_side; ++y) {
        for (int x = 0; x < map_side; ++x) {
            const Vec2 d = direction_at(x, y);
            const auto patches = [&](int key, double across, double up) {
                return noise(hash_of(key), across * d.x(), up * d.y());
            };
            // Trees and walls stand at the sides, which bends a drop's dark cap into an arch. They
            // are nearer on the left, so that a stream has one dark edge and one bright one.
            const double aside =
                d.x() < 0 ? smoothstep(0.15, 0.7, -d.x()) : smoothstep(0.45, 1, d.x());
            const double roofs = std::clamp(3 * patches(1, 7, 0), -1.0, 1.0);
            const double skyline =
                0.42 * aside + (0.02 + 0.07 * aside) * roofs + 0.025 * patches(2, 22, 14);
            // An overcast sky is brightest overhead.
            const double sky = (1 + 0.5 * smoothstep(0.1, 0.7, d.y())) *
                               std::exp(0.12 * patches(3, 3, 7) + 0.06 * patches(4, 8, 17));
            const double ground = std::exp(0.9 * patches(5, 6, 9) + 0.5 * patches(6, 19, 15));
            set_colour(map, x, y, Eigen::Array3d(skyline, sky, ground).cast<float>());
        }
    }
    return Texture({std::move(map)});
}

/// Each channel holds one kind of lamp. Most stand a little above the horizon, as in a street.
Texture lamp_map() {
    constexpr int count = 36;
    Image map(map_side, map_side);
    for (int i = 0; i < count; ++i) {
        Random random(i);
        const double across = 1.8 * std::fmod(0.618034 * i + 0.05 * random.uniform(), 1.0) - 0.9;
        const double up = (0.12 + 0.3 * random.normal()) * std::sqrt(1 - square(across));
        const double radius = random.uniform(0.008, 0.025);
        const double power = 0.0035 * std::exp(random.uniform(-2.2, 2));
        for (int y = 0; y < map_side; ++y) {
            if (std::abs(direction_at(0, y).y() - up) > 4 * radius) continue;
            for (int x = 0; x < map_side; ++x) {
                const double away = (direction_at(x, y) - Vec2(across, up)).norm() / radius;
                map[i % 3].at(x, y) +=
                    static_cast<float>(power / square(radius) * std::exp(-square(away)));
            }
        }
    }
    return Texture({std::move(map)});
}

/// The mean of `value(colour)`, weighted by `weight(colour, height)`. The height runs from 0 at the
/// bottom to 1 at the top.
template <class Value, class Weight>
Rgb mean_of(const Image& image, Value value, Weight weight) {
    Eigen::Array3d sum = Eigen::Array3d::Zero();
    double total = 1e-30;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const Rgb colour = colour_at(image, x, y).max(0);
            const double share = weight(colour, 1 - (y + 0.5) / image.height());
            sum += share * Rgb(value(colour)).cast<double>();
            total += share;
        }
    }
    return (sum / total).cast<float>();
}

Rgb itself(const Rgb& colour) {
    return colour;
}

Rgb root(const Rgb& colour) {
    return colour.sqrt();
}

double evenly(const Rgb& /*colour*/, double /*height*/) {
    return 1;
}

/// The colours of all a plate's lamps, of its redder ones and of its bluer ones. They lean towards
/// a street's usual lamps while it has few, so that one passing car cannot colour them all.
std::array<Rgb, 3> lamp_colours_of(const Image& lamps) {
    constexpr float few = 0.02F;
    const auto leaning = [&](const Rgb& usual, auto part) -> Rgb {
        const Rgb colour = mean_of(lamps, part, evenly) + few * usual;
        // A mean of several colours is paler than any of them.
        return (colour / colour.maxCoeff()).pow(1.4F);
    };
    const auto richer_in = [](int channel) {
        return [=](const Rgb& light) -> Rgb {
            return light * (0.05F + 4 * std::pow(light[channel] / (light.sum() + 1e-9F), 3.0F));
        };
    };
    return {leaning({1, 0.6F, 0.25F}, itself), leaning({1, 0.25F, 0.06F}, richer_in(0)),
            leaning({0.7F, 0.85F, 1}, richer_in(2))};
}

}  // namespace

Surround::Surround(const Image& plate, const Image& lamps) : lamp_colours_(lamp_colours_of(lamps)) {
    // These are not left to the first lookup, whose thread could wait for itself inside TBB.
    static const Texture landscape = landscape_map();
    landscape_ = &landscape;

    const Rgb typical = mean_of(plate, root, evenly).square();
    const Rgb top = mean_of(plate, root, [](const Rgb&, double height) {
                        return square(square(height));
                    }).square();
    const Rgb brightest = mean_of(plate, itself, [](const Rgb& colour, double height) {
        return square(colour.mean()) * (height + 0.1);
    });
    const Rgb darkest = mean_of(plate, itself, [&](const Rgb& colour, double height) {
        return (1.1 - height) / square(colour.mean() + 0.1 * typical.mean() + 1e-6);
    });

    // The darker a plate's brightest part, the less likely it is to be sky, and the paler and
    // brighter the sky that lights it.
    const Rgb daylight =
        (1.03F * brightest.pow(0.35F)).max(0.6F * brightest.pow(0.08F)).max(1.2F * brightest);
    const auto is_sky = [&](const Rgb& colour) {
        return Rgb::Constant(smoothstep(0.2, 0.6, colour.mean() / (daylight.mean() + 1e-9)));
    };
    horizon_ = 1 - 2 * mean_of(plate, is_sky, evenly)[0];

    // Night is a dark top with lamps below it, or a plate that is all but black.
    const double lamplight = mean_of(lamps, itself, evenly).mean();
    const double lit = std::max(lamplight / (lamplight + 0.006),
                                1 - smoothstep(-9, -5.5, std::log2(typical.mean() + 1e-9)));
    const double night = lit * (1 - smoothstep(0.05, 0.3, top.mean()));
    sky_ = top + (daylight - top) * static_cast<float>(square(1 - night));
    // A plate that is nearly black has few lamps round it either.
    lamp_strength_ =
        static_cast<float>(night * std::min(0.05 + 5 * std::sqrt(typical.mean()), 1.0));
    if (lamp_strength_ > 0) {
        static const Texture street = lamp_map();
        lamps_ = &street;
    }

    const float ground_limit = 0.04F * brightest.mean();
    ground_ = darkest * ground_limit / (std::hypot(darkest.mean(), ground_limit) + 1e-9F);
}

float Surround::share(const Vec3f& direction, const Vec2f& half_extent) {
    const Eigen::Array2f beyond =
        direction.head<2>().array().abs() - half_extent.array() * direction.z();
    // A flat drop sees only a little past the frame. Sideways, the plate's own skyline is the best.
    return static_cast<float>(1 - (1 - smoothstep(1.0_deg, 12.0_deg, beyond.x())) *
                                      (1 - smoothstep(0, 4.0_deg, beyond.y())));
}

Rgb Surround::radiance(const Vec3f& direction, const Vec2f& half_extent, float spacing) const {
    const Vec2f place(0.5F + direction.x() / 2, 0.5F - direction.y() / 2);
    const float level = std::log2(std::max(spacing / static_cast<float>(map_texel), 1.0F));
    const Rgb shapes = landscape_->trilinear(place, level);
    const float top_edge = half_extent.y() / std::sqrt(1 + square(half_extent.y()));
    // The open side shows some sky at eye level, even round a plate that has none.
    const auto horizon =
        static_cast<float>(blend(horizon_ * top_edge, std::min(horizon_ * top_edge, -0.08F),
                                 smoothstep(0.3, 0.55, direction.x())));
    const float softness = std::max(spacing, 0.012F);
    const auto open =
        static_cast<float>(smoothstep(-softness, softness, direction.y() - horizon - shapes[0]));
    Rgb light = sky_ * (shapes[1] * open) + ground_ * (shapes[2] * (1 - open));
    if (lamps_ == nullptr) return light;
    const Rgb kinds = lamp_strength_ * lamps_->trilinear(place, level);
    for (int kind = 0; kind < 3; ++kind) light += kinds[kind] * lamp_colours_[kind];
    return light;
}

}  // namespace rainshot
