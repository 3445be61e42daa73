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
HWY_INLINE void convert_row(const Layer& layer, const Look& look, int y, Sample* out) {
    const Lanes d;
    const hn::Rebind<Sample, Lanes> samples;
    const Floats white = all(std::numeric_limits<Sample>::max());
    LayerRows rows(layer, look);
    const RgbRow row = rows.row(y, 0, layer.width());
    for (int x = 0; x < layer.width(); x += hn::Lanes(d)) {
        const Colours value = display_values(row, x, look);
        // One offset for all three channels keeps greys neutral.
        const Floats offset = sizeof(Sample) == 1 ? dither(d, x, y, look) : all(0);
        const auto red = quantised<Sample>(d, hn::MulAdd(value.red, white, offset));
        const auto green = quantised<Sample>(d, hn::MulAdd(value.green, white, offset));
        const auto blue = quantised<Sample>(d, hn::MulAdd(value.blue, white, offset));
        if (layer.alpha == nullptr) {
            hn::StoreInterleaved3(red, green, blue, samples, out + 3 * x);
        } else {
            const auto alpha = quantised<Sample>(d, load_up_to(layer.alpha->row(y) + x, 1) * white);
            hn::StoreInterleaved4(red, green, blue, alpha, samples, out + 4 * x);
        }
    }
}

void convert_rgb8_row(const Layer& layer, const Look& look, int y, uint8_t* out) {
    convert_row(layer, look, y, out);
}

void convert_rgb16_row(const Layer& layer, const Look& look, int y, uint16_t* out) {
    convert_row(layer, look, y, out);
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
void convert_row(const Layer& layer, const Look& look, int y, uint8_t* out) {
    HWY_DYNAMIC_DISPATCH(convert_rgb8_row)(layer, look, y, out);
}

void convert_row(const Layer& layer, const Look& look, int y, uint16_t* out) {
    HWY_DYNAMIC_DISPATCH(convert_rgb16_row)(layer, look, y, out);
}

template <class Sample>
DisplayRgb<Sample> convert(const Layer& layer, const Look& look) {
    DisplayRgb<Sample> rgb;
    rgb.channels = layer.alpha == nullptr ? 3 : 4;
    rgb.stride = rgb.channels * layer.rgb[0]->stride();
    rgb.samples.resize(rgb.stride * layer.height());
    tbb::parallel_for(0, layer.height(),
                      [&](int y) { convert_row(layer, look, y, &rgb.samples[y * rgb.stride]); });
    return rgb;
}

}  // namespace

DisplayRgb<uint8_t> to_rgb8(const Layer& layer, const Look& look) {
    return convert<uint8_t>(layer, look);
}

DisplayRgb<uint16_t> to_rgb16(const Layer& layer, const Look& look) {
    return convert<uint16_t>(layer, look);
}

}  // namespace rainshot
#endif
