#pragma once

#include "io/movies/libav.h"

extern "C" {
#include <libswresample/swresample.h>
}

namespace rainshot {

using ResamplerHandle = std::unique_ptr<SwrContext, AvFree<swr_free>>;

struct SampleFormat {
    AVChannelLayout layout{};  ///< Never a custom one, so it owns nothing and may be copied.
    AVSampleFormat type = AV_SAMPLE_FMT_FLT;
    int rate = 0;

    int channels() const { return layout.nb_channels; }
    bool operator==(const SampleFormat& other) const {
        return type == other.type && rate == other.rate &&
               av_channel_layout_compare(&layout, &other.layout) == 0;
    }
};

/// Returns libav's status. With as many channels on both sides, each passes as it is.
inline int open_resampler(SampleFormat from, SampleFormat to, ResamplerHandle& resampler) {
    for (SampleFormat* side : {&from, &to}) {
        if (side->layout.order == AV_CHANNEL_ORDER_UNSPEC)
            av_channel_layout_default(&side->layout, side->channels());
    }
    if (from.channels() == to.channels()) from.layout = to.layout;
    SwrContext* context = nullptr;
    const int status = swr_alloc_set_opts2(&context, &to.layout, to.type, to.rate, &from.layout,
                                           from.type, from.rate, 0, nullptr);
    resampler.reset(context);
    if (status < 0) return status;
    av_opt_set_double(context, "rematrix_maxval", 1, 0);  // A mix of channels must not clip.
    return swr_init(context);
}

}  // namespace rainshot
