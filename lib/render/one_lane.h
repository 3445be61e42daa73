#pragma once

#include "core/vector.h"
#include "optics/dielectric-inl.h"
#include "surface/field-inl.h"

// The optics and the water's field on a single lane, for code that follows one ray at a time.
namespace rainshot {

using namespace HWY_NAMESPACE;
using One = hn::Vec<Single>;

inline Triple<One> as_lanes(const Vec3f& v) {
    return {splat<One>(v.x()), splat<One>(v.y()), splat<One>(v.z())};
}

inline Vec3f as_vector(const Triple<One>& v) {
    return {hn::GetLane(v.x), hn::GetLane(v.y), hn::GetLane(v.z)};
}

}  // namespace rainshot
