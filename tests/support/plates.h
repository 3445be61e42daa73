#pragma once

#include "io/formats/footage.h"
#include "support/media.h"

namespace rainshot {

/// Frame n is a flat grey with a luma of 20 + 4n.
inline std::string counter(std::string_view rate = "24") {
    return fmt::format("-f lavfi -i 'color=s=64x48:r={},geq=20+4*N:128:128,trim=end_frame=48'",
                       rate);
}

inline Colour display_values(const Picture& picture, int x = 8, int y = 8) {
    Colour colour = colour_at(picture.image, x, y);
    std::ranges::transform(colour, colour.begin(), srgb_encode);
    return colour;
}

inline int count_in(const Footage& footage, int frame) {
    return static_cast<int>(std::lround((display_values(footage.picture(frame))[1] * 219 - 4) / 4));
}

inline std::vector<int> run_of(int first, int count) {
    std::vector<int> run(count);
    std::ranges::iota(run, first);
    return run;
}

/// Checks the count in every frame: in order, backwards and shuffled.
inline void expect_counts(const Footage& footage, const std::vector<int>& counts) {
    const Clip clip = footage.clip().value_or(Clip());
    ASSERT_EQ(clip.last - clip.first + 1, std::ssize(counts));
    std::vector<int> order = run_of(0, static_cast<int>(counts.size()));
    for (int pass = 0; pass < 3; ++pass) {
        for (const int i : order) ASSERT_EQ(count_in(footage, clip.first + i), counts[i]) << pass;
        std::ranges::reverse(order);
        if (pass == 1) std::ranges::sort(order, {}, [](int i) { return hash_of(i); });
    }
}

class Plates : public testing::Test {
protected:
    void ffmpeg(std::string_view arguments) const { rainshot::ffmpeg(folder, arguments); }
    Footage open(std::string_view name, FootageSettings settings = {},
                 std::optional<FrameRate> rate = {}) const {
        settings.image = folder / name;
        return Footage(settings, colour_override(settings, ocio), rate);
    }
    Clip clip_of(std::string_view name) const { return open(name).clip().value_or(Clip()); }
    std::string refusal(std::string_view name) const {
        return error_from([&] {
            const Footage footage = open(name);
            for (int frame = 1; frame <= footage.clip().value_or(Clip()).last; ++frame)
                footage.picture(frame);
        });
    }

    ScratchFolder folder;
    OcioSettings ocio;
};

}  // namespace rainshot
