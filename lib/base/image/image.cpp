#include "base/image/image.h"

#include <tbb/scalable_allocator.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace rainshot {
namespace {

constexpr size_t alignment = 64;

// AddressSanitizer cannot see into TBB's blocks.
#ifdef RAINSHOT_SYSTEM_ALLOCATOR
void* allocate(size_t bytes) {
    return std::aligned_alloc(alignment, bytes);
}
constexpr auto release = std::free;
#else
void* allocate(size_t bytes) {
    return scalable_aligned_malloc(bytes, alignment);
}
constexpr auto release = scalable_aligned_free;
#endif

}  // namespace

void Plane::Free::operator()(float* values) const {
    release(values);
}

// Faulting in fresh pages would cost more than most of what is done to a plane. TBB's allocator
// keeps freed blocks for the next frame.
Plane Plane::unfilled(int width, int height) {
    Plane plane;
    plane.width_ = width;
    plane.height_ = height;
    plane.stride_ = static_cast<ptrdiff_t>(tiles_over(width)) * tile_size;
    const size_t bytes = plane.size() * sizeof(float);
    if (bytes == 0) return plane;
    plane.values_.reset(static_cast<float*>(allocate(bytes)));
    if (!plane.values_) throw std::bad_alloc();
    return plane;
}

Plane::Plane(int width, int height, float fill) : Plane(unfilled(width, height)) {
    std::fill_n(values_.get(), size(), fill);
}

Plane::Plane(const Plane& other) : Plane(unfilled(other.width_, other.height_)) {
    std::copy_n(other.values_.get(), size(), values_.get());
}

}  // namespace rainshot
