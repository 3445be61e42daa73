#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "base/core/random.h"
#include "base/image/transfer.h"
#include "io/formats/open_sink.h"
#include "io/output/sink.h"
#include "io/stills/picture.h"
#include "support/scratch_folder.h"

namespace rainshot {

using Colour = std::array<float, 3>;

inline Colour colour_at(const Image& image, int x, int y) {
    return {image[0].at(x, y), image[1].at(x, y), image[2].at(x, y)};
}

inline auto is_colour(Colour colour, float tolerance = 1e-6F) {
    return testing::Pointwise(testing::FloatNear(tolerance), colour);
}

inline float largest_difference(const Image& a, const Image& b) {
    if (a.width() != b.width() || a.height() != b.height()) return INFINITY;
    float largest = 0;
    for (int c = 0; c < 3; ++c) {
        for (int y = 0; y < a.height(); ++y) {
            for (int x = 0; x < a.width(); ++x) {
                const float difference = std::abs(a[c].at(x, y) - b[c].at(x, y));
                if (std::isnan(difference)) return INFINITY;  // std::max would ignore it.
                largest = std::max(largest, difference);
            }
        }
    }
    return largest;
}

template <class Light>
Frame frame_of(int width, int height, Light light) {
    Frame frame;
    frame.colour = Image(width, height);
    for (int c = 0; c < 3; ++c) {
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) frame.colour[c].at(x, y) = light(x, y, c);
        }
    }
    return frame;
}

/// Random display values from 0 to `white`, which no format can compress.
inline Frame noise_frame(int width, int height, int white = 255) {
    return frame_of(width, height, [&](int x, int y, int c) {
        return srgb_decode(static_cast<float>(hash_of(x, y, c) % (white + 1)) / white);
    });
}

inline Delivery delivery_of(int width, int height, int count = 1, FrameRate rate = {}) {
    FrameList frames(count);
    std::ranges::iota(frames, 1);
    return {.width = width, .height = height, .rate = rate, .frames = frames, .threads = 2};
}

/// Writes `frame` as frames 1 to `count`.
inline std::filesystem::path save(const std::filesystem::path& path, Frame frame,
                                  const OutputSettings& settings = {}, int count = 1,
                                  FrameRate rate = {}, std::optional<Pass> pass = {}) {
    Delivery delivery = delivery_of(frame.colour.width(), frame.colour.height(), count, rate);
    for (const PassImage& image : frame.passes) delivery.layers.push_back(image.pass);
    const auto sink = open_sink(path, delivery, settings, pass);
    for (frame.number = 1; frame.number <= count; ++frame.number) sink->write(frame);
    sink->finish();
    return path;
}

inline std::vector<std::string> names_in(const std::filesystem::path& folder) {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        names.push_back(entry.path().filename().string());
    }
    std::ranges::sort(names);
    return names;
}

inline void run_in(const ScratchFolder& folder, std::string_view words) {
    const std::string command = fmt::format("cd '{}' && {}", folder.path().string(), words);
    ASSERT_EQ(std::system(command.c_str()), 0) << command;
}

// These two make the kinds of file that other programs write.
inline void oiiotool(const ScratchFolder& folder, std::string_view arguments) {
    run_in(folder, fmt::format("oiiotool {}", arguments));
}

inline void ffmpeg(const ScratchFolder& folder, std::string_view arguments) {
    run_in(folder, fmt::format("ffmpeg -nostdin -v error -y {}", arguments));
}

}  // namespace rainshot
