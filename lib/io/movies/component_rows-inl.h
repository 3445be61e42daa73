// Compiled once for each of Highway's targets, whose vectors the compiler uses for these loops.
#if defined(RAINSHOT_COMPONENT_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_COMPONENT_ROWS_INL_H
#undef RAINSHOT_COMPONENT_ROWS_INL_H
#else
#define RAINSHOT_COMPONENT_ROWS_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "io/movies/movie_tags.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// One component of a frame, a row at a time, with a value for every pixel: 0..1, or -0.5..0.5
/// for chroma, which is interpolated from where its samples sit.
class ComponentRows {
public:
    ComponentRows(const AVFrame& frame, const PixelCoding& coding, int component)
        : frame_(frame),
          format_(*av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format))),
          component_(component),
          chroma_(coding.luma_coefficients && (component == 1 || component == 2)),
          across_(chroma_ ? 1 << format_.log2_chroma_w : 1),
          down_(chroma_ ? 1 << format_.log2_chroma_h : 1),
          width_((frame.width + across_ - 1) / across_),
          height_((frame.height + down_ - 1) / down_),
          samples_(width_ + 2 + tile_size),
          pixels_(across_ > 1 ? frame.width + 2 * tile_size : 0) {
        const int depth = format_.comp[component].depth;
        const bool alpha = component == 3 || (component == 1 && format_.nb_components == 2);
        const float step = std::ldexp(1.0F, depth - 8);
        if (coding.full_range || alpha) {
            black_ = chroma_ ? 128 * step : 0;
            gain_ = 1 / (256 * step - 1);
        } else {
            black_ = (chroma_ ? 128 : 16) * step;
            gain_ = 1 / ((chroma_ ? 224 : 219) * step);
        }
    }

    /// Padded to whole tiles, and valid until the next call.
    const float* row(int y) {
        const AVChromaLocation site = frame_.chroma_location;
        const bool top = site == AVCHROMA_LOC_TOP || site == AVCHROMA_LOC_TOPLEFT;
        const bool bottom = site == AVCHROMA_LOC_BOTTOM || site == AVCHROMA_LOC_BOTTOMLEFT;
        const float siting = (bottom ? 1.0F : 0.5F) * (top ? 0.0F : 1.0F);
        const float place = std::clamp((y - siting * (down_ - 1)) / down_, 0.0F, height_ - 1.0F);
        const int above = static_cast<int>(place);
        const float t = place - above;

        float* samples = samples_.data() + 1;
        std::fill_n(samples, width_, -black_ * gain_);
        add_line(above, (1 - t) * gain_);
        if (t > 0) add_line(above + 1, t * gain_);
        if (across_ == 1) return samples;

        samples[-1] = samples[0];
        samples[width_] = samples[width_ - 1];
        const bool centred =
            site == AVCHROMA_LOC_CENTER || site == AVCHROMA_LOC_TOP || site == AVCHROMA_LOC_BOTTOM;
        if (across_ == 2) {
            upsample<2>(centred);
        } else {
            upsample<4>(centred);
        }
        return pixels_.data();
    }

private:
    template <class Code>
    void add_codes(const Code* codes, float weight) {
        float* HWY_RESTRICT samples = samples_.data() + 1;
        for (int x = 0, width = width_; x < width; ++x) samples[x] += weight * codes[x];
    }

    void add_line(int y, float weight) {
        const AVComponentDescriptor& layout = format_.comp[component_];
        const uint8_t* line =
            frame_.data[layout.plane] + ptrdiff_t{y} * frame_.linesize[layout.plane];
        const bool plain =
            layout.shift == 0 && layout.offset == 0 && (format_.flags & AV_PIX_FMT_FLAG_BE) == 0;
        if (plain && layout.step == 1 && layout.depth == 8) {
            add_codes(line, weight);
        } else if (plain && layout.step == 2 && layout.depth > 8) {
            add_codes(reinterpret_cast<const uint16_t*>(line), weight);
        } else {
            unpacked_.resize(width_);
            std::array<const uint8_t*, 4> planes{frame_.data[0], frame_.data[1], frame_.data[2],
                                                 frame_.data[3]};
            av_read_image_line(unpacked_.data(), planes.data(), frame_.linesize, &format_, 0, y,
                               component_, width_, 0);
            add_codes(unpacked_.data(), weight);
        }
    }

    /// Makes `factor` pixels of each sample, which sits on the first of them or in their centre.
    template <int factor>
    void upsample(bool centred) {
        const float* HWY_RESTRICT samples = samples_.data() + 1;
        float* HWY_RESTRICT pixels = pixels_.data();
        std::array<float, factor> before{};
        std::array<float, factor> after{};
        for (int i = 0; i < factor; ++i) {
            const float offset = (i - (centred ? (factor - 1) / 2.0F : 0)) / factor;
            before[i] = std::max(-offset, 0.0F);
            after[i] = std::max(offset, 0.0F);
        }
        for (ptrdiff_t x = 0, width = width_; x < width; ++x) {
            for (int i = 0; i < factor; ++i) {
                pixels[x * factor + i] = samples[x] + before[i] * (samples[x - 1] - samples[x]) +
                                         after[i] * (samples[x + 1] - samples[x]);
            }
        }
    }

    const AVFrame& frame_;
    const AVPixFmtDescriptor& format_;
    int component_;
    bool chroma_;
    int across_;  ///< Pixels to a sample.
    int down_;
    int width_;  ///< In samples.
    int height_;
    float black_ = 0;
    float gain_ = 0;
    std::vector<float> samples_;  ///< With a copy of the edge at each end.
    std::vector<float> pixels_;
    std::vector<uint16_t> unpacked_;
};

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
