#pragma once

#include <Eigen/Core>

namespace rainshot {

// Unaligned, so that a struct has one layout under every SIMD target.
using Vec2 = Eigen::Matrix<double, 2, 1, Eigen::DontAlign>;
using Vec2f = Eigen::Vector2f;
using Vec3f = Eigen::Vector3f;
using Rgb = Eigen::Array3f;

/// An Rgb for the inputs of a cache. Eigen compares arrays channel by channel, and this as a whole.
struct RgbValue : Rgb {
    template <class Expression>
    // NOLINTNEXTLINE(google-explicit-constructor): it is an Rgb.
    RgbValue(const Eigen::ArrayBase<Expression>& colour) : Rgb(colour) {}

    bool operator==(const RgbValue& other) const { return matrix() == other.matrix(); }
};

/// A quarter turn anticlockwise.
inline Vec2 perpendicular(const Vec2& v) {
    return {-v.y(), v.x()};
}

/// An axis-aligned rectangle.
struct Box {
    Vec2 low = Vec2::Zero();
    Vec2 high = Vec2::Zero();

    static Box around(const Vec2& centre, const Vec2& half) {
        return {centre - half, centre + half};
    }
    static Box around(const Vec2& centre, double half) { return around(centre, Vec2(half, half)); }

    Vec2 size() const { return high - low; }
    Box grown(double by) const { return {low - Vec2(by, by), high + Vec2(by, by)}; }
    Box joined(const Box& other) const {
        return {low.cwiseMin(other.low), high.cwiseMax(other.high)};
    }
    bool meets(const Box& other) const {
        return low.x() <= other.high.x() && other.low.x() <= high.x() &&
               low.y() <= other.high.y() && other.low.y() <= high.y();
    }
    bool contains(const Vec2& point) const { return meets({point, point}); }
    Vec2 nearest_to(const Vec2& point) const { return point.cwiseMax(low).cwiseMin(high); }
    /// The part of `other` that lies in this, if they meet.
    Box nearest_to(const Box& other) const {
        return {nearest_to(other.low), nearest_to(other.high)};
    }

    bool operator==(const Box&) const = default;
};

}  // namespace rainshot
