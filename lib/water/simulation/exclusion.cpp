#include "water/simulation/exclusion.h"

#include <algorithm>
#include <numbers>

#include "base/core/noise.h"
#include "base/core/random.h"
#include "water/simulation/random_domain.h"

namespace rainshot {
namespace {

constexpr float black = 0.04F;
constexpr float far = 10;

/// Computes a chamfer distance transform, scaled so that it underestimates the true distance.
Grid<float> distance_to_black(Matte matte) {
    const auto cell =
        static_cast<float>(0.92 * (matte.centre_of(1, 0) - matte.centre_of(0, 0)).x());
    matte.each(matte.everywhere(), [&](float& value) { value = value < black ? -cell : far; });
    for (const int way : {1, -1}) {
        for (int j = 0; j < matte.rows(); ++j) {
            for (int i = 0; i < matte.columns(); ++i) {
                const int x = way > 0 ? i : matte.columns() - 1 - i;
                const int y = way > 0 ? j : matte.rows() - 1 - j;
                const auto relax = [&](int from_x, int from_y, float length) {
                    if (from_x < 0 || from_x >= matte.columns()) return;
                    if (from_y < 0 || from_y >= matte.rows()) return;
                    matte.at(x, y) = std::min(matte.at(x, y), matte.at(from_x, from_y) + length);
                };
                relax(x - way, y, cell);
                relax(x, y - way, cell);
                relax(x - 1, y - way, cell * std::numbers::sqrt2_v<float>);
                relax(x + 1, y - way, cell * std::numbers::sqrt2_v<float>);
            }
        }
    }
    return matte;
}

}  // namespace

Exclusion::Exclusion(std::optional<MovingMatte> matte, double frame) : matte_(std::move(matte)) {
    advance_to(frame);
}

void Exclusion::advance_to(double frame) {
    if (!matte_) return;
    // What lands on the way to a frame is first seen in it, so it obeys that frame's matte.
    const int shown =
        std::clamp(static_cast<int>(std::ceil(frame - 1e-6)), matte_->first, matte_->last);
    if (density_ && shown == frame_) return;
    density_ = matte_->at(shown);
    clearance_ = distance_to_black(*density_);
    frame_ = shown;
}

bool Exclusion::admits(const Drop& drop) const {
    return !density_ ||
           (clearance(drop.position) > drop.bounding_radius &&
            Random(drop.key, RandomDomain::placed).chance(density_->at(drop.position)));
}

double Exclusion::clearance(const Vec2& point) const {
    return clearance_ ? clearance_->interpolated(point) : far;
}

Vec2 Exclusion::deflected(const Drop& drop, const Vec2& heading) const {
    const double nearness = 1 - smoothstep(1.3, 5, clearance(drop.position) / drop.bounding_radius);
    if (nearness == 0) return heading;
    const auto slope = [&](const Vec2& axis) {
        return clearance(drop.position + axis * drop.bounding_radius) -
               clearance(drop.position - axis * drop.bounding_radius);
    };
    const Vec2 away = Vec2(slope(Vec2::UnitX()), slope(Vec2::UnitY())).normalized();
    const double inward = std::max(0.0, -heading.dot(away));
    // Some of the old heading always remains, so a runner in a pocket runs in and drains away.
    return (heading + away * (0.97 * nearness * inward)).normalized();
}

}  // namespace rainshot
