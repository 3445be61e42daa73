#include "io/color/rgb.h"

#include <tbb/parallel_for.h>

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "io/color/rgb.cpp"
#include <hwy/foreach_target.h>

#include "io/color/tone-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {
namespace {

using namespace tone;

template <class Sample>
HWY_INLINE void convert_row(const RgbaView& rgba, const DisplayTransform& transform, int y,
                            Sample* out) {
    const Lanes d;
    const hn::Rebind<Sample, Lanes> samples;
    const Floats white = all(std::numeric_limits<Sample>::max());
    StraightRows rows(rgba, transform);
    const RgbRow row = rows.row(y, 0, rgba.width());
    for (int x = 0; x < rgba.width(); x += hn::Lanes(d)) {
        const Colours value = display_values(row, x, transform);
        // One offset for all three channels keeps greys neutral.
        const Floats offset = sizeof(Sample) == 1 ? dither(d, x, y, transform) : all(0);
        const auto red = quantised<Sample>(d, hn::MulAdd(value.red, white, offset));
        const auto green = quantised<Sample>(d, hn::MulAdd(value.green, white, offset));
        const auto blue = quantised<Sample>(d, hn::MulAdd(value.blue, white, offset));
        if (rgba.alpha == nullptr) {
            hn::StoreInterleaved3(red, green, blue, samples, out + 3 * x);
        } else {
            const auto alpha = quantised<Sample>(d, load_up_to(rgba.alpha->row(y) + x, 1) * white);
            hn::StoreInterleaved4(red, green, blue, alpha, samples, out + 4 * x);
        }
    }
}

void convert_rgb8_row(const RgbaView& rgba, const DisplayTransform& transform, int y,
                      uint8_t* out) {
    convert_row(rgba, transform, y, out);
}

void convert_rgb16_row(const RgbaView& rgba, const DisplayTransform& transform, int y,
                       uint16_t* out) {
    convert_row(rgba, transform, y, out);
}

}  // namespace
}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rainshot {
namespace {

HWY_EXPORT(convert_rgb8_row);
HWY_EXPORT(convert_rgb16_row);

// Dispatched at each call: a pointer taken before the first would ask the processor every time.
void convert_row(const RgbaView& rgba, const DisplayTransform& transform, int y, uint8_t* out) {
    HWY_DYNAMIC_DISPATCH(convert_rgb8_row)(rgba, transform, y, out);
}

void convert_row(const RgbaView& rgba, const DisplayTransform& transform, int y, uint16_t* out) {
    HWY_DYNAMIC_DISPATCH(convert_rgb16_row)(rgba, transform, y, out);
}

template <class Sample>
DisplayRgb<Sample> convert(const RgbaView& rgba, const DisplayTransform& transform) {
    DisplayRgb<Sample> rgb;
    rgb.channels = rgba.alpha == nullptr ? 3 : 4;
    rgb.stride = rgb.channels * rgba.rgb[0]->stride();
    rgb.samples.resize(rgb.stride * rgba.height());
    tbb::parallel_for(0, rgba.height(), [&](int y) {
        convert_row(rgba, transform, y, &rgb.samples[y * rgb.stride]);
    });
    return rgb;
}

}  // namespace

DisplayRgb<uint8_t> to_rgb8(const RgbaView& rgba, const DisplayTransform& transform) {
    return convert<uint8_t>(rgba, transform);
}

DisplayRgb<uint16_t> to_rgb16(const RgbaView& rgba, const DisplayTransform& transform) {
    return convert<uint16_t>(rgba, transform);
}

}  // namespace rainshot
#endif
