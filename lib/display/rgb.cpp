#include "display/rgb.h"

#include <tbb/parallel_for.h>

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "display/rgb.cpp"
#include <hwy/foreach_target.h>

#include "display/tone-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {
namespace {

using namespace tone;

template <class Sample>
HWY_INLINE void convert_row(const Image& image, int y, bool roll_off, Sample* row) {
    const Lanes d;
    const Floats white = all(std::numeric_limits<Sample>::max());
    for (int x = 0; x < image.width(); x += hn::Lanes(d)) {
        const Colours value = display_values(image, x, y, roll_off);
        // One offset for all three channels keeps greys neutral.
        const Floats offset = sizeof(Sample) == 1 ? dither(d, x, y) : all(0);
        hn::StoreInterleaved3(quantised<Sample>(d, hn::MulAdd(value.red, white, offset)),
                              quantised<Sample>(d, hn::MulAdd(value.green, white, offset)),
                              quantised<Sample>(d, hn::MulAdd(value.blue, white, offset)),
                              hn::Rebind<Sample, Lanes>(), row + 3 * x);
    }
}

void convert_rgb8_row(const Image& image, int y, bool roll_off, uint8_t* row) {
    convert_row(image, y, roll_off, row);
}

void convert_rgb16_row(const Image& image, int y, bool roll_off, uint16_t* row) {
    convert_row(image, y, roll_off, row);
}

}  // namespace
}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {
namespace {

HWY_EXPORT(convert_rgb8_row);
HWY_EXPORT(convert_rgb16_row);

template <class Sample>
DisplayRgb<Sample> convert(const Image& image, bool roll_off,
                           void (*convert_row)(const Image&, int, bool, Sample*)) {
    DisplayRgb<Sample> rgb;
    rgb.stride = 3 * image[0].stride();
    rgb.samples.resize(rgb.stride * image.height());
    tbb::parallel_for(0, image.height(), [&](int y) {
        convert_row(image, y, roll_off, &rgb.samples[y * rgb.stride]);
    });
    return rgb;
}

}  // namespace

DisplayRgb<uint8_t> to_rgb8(const Image& image, bool roll_off) {
    return convert(image, roll_off, &HWY_DYNAMIC_DISPATCH(convert_rgb8_row));
}

DisplayRgb<uint16_t> to_rgb16(const Image& image, bool roll_off) {
    return convert(image, roll_off, &HWY_DYNAMIC_DISPATCH(convert_rgb16_row));
}

}  // namespace rainshot
#endif
