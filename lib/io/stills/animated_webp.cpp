#include "io/stills/animated_webp.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <webp/demux.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <mutex>

#include "base/core/error.h"
#include "base/core/text.h"
#include "io/color/linearise.h"
#include "io/input/timeline.h"
#include "io/stills/picture_file.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

using Decoder = std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)>;

[[noreturn]] void fail_as_damaged() {
    throw Error("the animation is damaged or cut short");
}

/// `bytes` must outlive it.
Decoder decoder_of(const std::string& bytes) {
    const WebPData data{reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()};
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(data.bytes, data.size, &features) != VP8_STATUS_OK) fail_as_damaged();
    check_picture_size(features.width, features.height);
    Decoder decoder(WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    if (!decoder) fail_as_damaged();
    return decoder;
}

Timeline timeline_of(const WebPAnimDecoder& decoder) {
    std::vector<int64_t> times;
    int64_t now = 0;
    WebPIterator frame;
    for (int number = 1;
         WebPDemuxGetFrame(WebPAnimDecoderGetDemuxer(&decoder), number, &frame) != 0; ++number) {
        times.push_back(now);
        // Browsers show a frame that asks for 10 ms or less for 100.
        now += frame.duration > 10 ? frame.duration : 100;
        WebPDemuxReleaseIterator(&frame);
    }
    if (times.empty()) fail_as_damaged();
    return {times, now - times.back(), 1e-3, {}};
}

/// FFmpeg cannot decode these. Each frame is painted over the last, so going back starts again.
class WebpReel final : public Reel {
public:
    WebpReel(const fs::path& path, std::optional<ColourSpace> space, int first_frame,
             std::optional<FrameRate> rate)
        : path_(path),
          bytes_(read_file(path, 2048)),
          decoder_(decoder_of(bytes_)),
          timeline_(timeline_of(*decoder_)) {
        const PictureFile first(path);
        space_ = space ? std::move(*space) : first.colour_space();
        lut_ = TransferLut(space_, white);
        presentation_ = first.layout().presentation;
        WebPAnimDecoderGetInfo(decoder_.get(), &canvas_);
        clip_ = timeline_.clip(presentation_.shown_size(width(), height()), first_frame, rate);
    }

    std::optional<Clip> clip() const override { return clip_; }
    std::vector<fs::path> files() const override { return {path_}; }
    int index_at(int offset) const override {
        return timeline_.index_at(offset, clip_.rate.value_or(FrameRate()));
    }

    Picture read(int index) const override {
        const std::scoped_lock lock(mutex_);
        // Without isolation, TBB could start another read on this thread, which would deadlock.
        return tbb::this_task_arena::isolate(
            [&] { return located({path_.string()}, [&] { return picture_of(painted(index)); }); });
    }

private:
    static constexpr int white = 255;

    int width() const { return static_cast<int>(canvas_.canvas_width); }
    int height() const { return static_cast<int>(canvas_.canvas_height); }

    const uint8_t* painted(int index) const {
        if (index < painted_) {
            WebPAnimDecoderReset(decoder_.get());
            painted_ = -1;
        }
        for (int time = 0; painted_ < index; ++painted_) {
            if (WebPAnimDecoderGetNext(decoder_.get(), &rgba_, &time) != 0) continue;
            painted_ = std::numeric_limits<int>::max();
            fail_as_damaged();
        }
        return rgba_;
    }

    Picture picture_of(const uint8_t* rgba) const {
        Picture picture{.image = Image::unfilled(width(), height()),
                        .hdr = space_.hdr,
                        .alpha = Plane::unfilled(width(), height())};
        tbb::parallel_for(0, height(), [&](int y) {
            const uint8_t* pixel = rgba + ptrdiff_t{4} * y * width();
            for (int x = 0; x < width(); ++x, pixel += 4) {
                for (int c = 0; c < 3; ++c) picture.image[c].at(x, y) = lut_.of(c)[pixel[c]];
                picture.alpha.at(x, y) = 1.0F * pixel[3] / white;
            }
        });
        finish_colour(picture.image, space_, &picture.alpha);
        if (is_opaque(picture.alpha)) picture.alpha = {};
        return as_shown(std::move(picture), presentation_);
    }

    fs::path path_;
    std::string bytes_;
    Decoder decoder_;
    Timeline timeline_;
    WebPAnimInfo canvas_{};
    ColourSpace space_;
    TransferLut lut_;
    Presentation presentation_;
    Clip clip_;
    mutable std::mutex mutex_;
    mutable int painted_ = -1;
    mutable uint8_t* rgba_ = nullptr;
};

}  // namespace

bool is_animated_webp(const fs::path& file) {
    std::array<char, 64> head{};
    std::ifstream(file, std::ios::binary).read(head.data(), head.size());
    WebPBitstreamFeatures features{};
    return WebPGetFeatures(reinterpret_cast<const uint8_t*>(head.data()), head.size(), &features) ==
               VP8_STATUS_OK &&
           features.has_animation != 0;
}

std::unique_ptr<Reel> open_animated_webp(const fs::path& file, std::optional<ColourSpace> space,
                                         int first_frame, std::optional<FrameRate> rate) {
    return located({file.string()}, [&] {
        return std::make_unique<WebpReel>(file, std::move(space), first_frame, rate);
    });
}

}  // namespace rainshot
