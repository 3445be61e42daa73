#include "light/environment/atmosphere.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/core/noise.h"
#include "base/image/pixels.h"
#include "base/image/resample.h"
#include "base/image/transfer.h"

namespace rainshot {
namespace {

using Row = Eigen::ArrayXf;

Row luminance_of(const Image& image, int y) {
    return (0.2126F * row_of(image[0], y) + 0.7152F * row_of(image[1], y) +
            0.0722F * row_of(image[2], y))
        .max(0);
}

Row ramp(float low, float high, const Row& values) {
    return ((values - low) / (high - low)).max(0).min(1);
}

/// A small copy of a view, and smooth maps of that size.
class Overview {
public:
    explicit Overview(const Image& view)
        : width_(view.width()),
          height_(view.height()),
          factor_(std::max(1.0, std::max(width_, height_) / 192.0)),
          small_(reduced(view, static_cast<int>(std::ceil(width_ / factor_)),
                         static_cast<int>(std::ceil(height_ / factor_)))) {
        std::vector<float> upper;
        for (int y = 0; y < (small_.height() + 1) / 2; ++y)
            upper.append_range(luminance_of(small_, y));
        const auto bright = upper.begin() + std::ssize(upper) * 3 / 4;
        std::ranges::nth_element(upper, bright);
        sky_ = std::max(*bright, 1e-5F);
    }

    /// The luminance of the sky, or of what is bright in its place. Lamps are too small to count.
    float sky() const { return sky_; }

    /// How likely each pixel's colour is the sky's: blue, or else bright.
    Row skylike(const Image& image, int y) const {
        const Row luminance = luminance_of(image, y) / sky_;
        const auto red = row_of(image[0], y);
        const auto blue = row_of(image[2], y);
        return (ramp(0.1F, 0.3F, (blue - red) / (blue + red + 1e-6F)) *
                ramp(0.15F, 0.4F, blue / sky_))
            .max(ramp(0.5F, 0.85F, luminance));
    }

    /// Where such colours reach from the top edge without a break, and a little further.
    Plane open_to_the_sky() const {
        const int width = small_.width();
        Plane open(width, small_.height());
        Row above = Row::Ones(width + 2);
        for (int y = 0; y < open.height(); ++y) {
            const auto high =
                static_cast<float>(1 - smoothstep(0.52, 0.66, (y + 0.5) / open.height()));
            row_of(open, y) =
                above.head(width).max(above.tail(width)).max(above.segment(1, width)).min(high);
            above.setZero();
            above.segment(1, width) = row_of(open, y).min(skylike(small_, y));
        }
        return enlarged(open);
    }

    /// Lighter and darker cloud, about 1. Its left and right edges join, for a panorama.
    Plane clouds() const {
        Plane map(small_.width(), small_.height());
        for (int y = 0; y < map.height(); ++y) {
            // Cloud is foreshortened towards the horizon.
            const double down = 14 * std::pow((y + 0.5) / map.height(), 1.4);
            const auto at = [&](double across) {
                return 0.2 * noise(1, 2.5 * across, 0.6 * down) +
                       0.11 * noise(2, 7 * across + 0.4 * down, 1.5 * down) +
                       0.05 * noise(3, 19 * across - down, 3.7 * down);
            };
            for (int x = 0; x < map.width(); ++x) {
                const double across = (x + 0.5) / map.width();
                map.at(x, y) = static_cast<float>(
                    0.8 + 0.05 * std::min(down, 5.0) +
                    blend(at(across), at(across - 1), smoothstep(0.8, 1, across)));
            }
        }
        return enlarged(map);
    }

private:
    Plane enlarged(const Plane& map) const { return magnified(map, factor_, width_, height_); }

    int width_, height_;
    double factor_;
    Image small_;
    float sky_;
};

/// The light under rain cloud, and that of lightning.
const Rgb cloud_colour(0.88F, 1, 1.13F);
const Rgb flash_colour(0.85F, 0.92F, 1.25F);

/// Returns the luminance of the sky that is left.
float cloud_over(Image& view, bool view_is_hdr, const Overview& overview, double amount) {
    const float sky = overview.sky();
    // A night is left as it is, or its lamps would be dimmed.
    const auto strength = static_cast<float>(amount * smoothstep(0.02, 0.12, sky));
    if (strength == 0) return sky;
    // A camera exposes cloud lighter than a blue sky, but not so light as a white one.
    const float grey = view_is_hdr ? 0.8F * sky : 0.6F * std::sqrt(sky);
    const float shade = 0.14F * sky;
    const Plane open = overview.open_to_the_sky();
    const Plane clouds = overview.clouds();
    tbb::parallel_for(0, view.height(), [&](int y) {
        const Row luminance = luminance_of(view, y);
        const Row in_sky = row_of(open, y) * overview.skylike(view, y);
        // What is in shade stays, and what is in sunlight comes down towards it.
        const Row gain = 0.85F * (1 + luminance / shade).sqrt().rsqrt();
        const Row cloud = grey * row_of(clouds, y) * (0.8F + 0.2F * (luminance / sky).min(2));
        const Row blue =
            ramp(0, 0.4F, (row_of(view[2], y) - row_of(view[0], y)) / (luminance + 1e-6F));
        // Blue came from a clear sky, and so did any bright colour above the horizon.
        const auto high = static_cast<float>(1 - smoothstep(0.52, 0.62, (y + 0.5) / view.height()));
        const Row colourful =
            (0.75F - 0.5F * blue) * (1 - 0.8F * high * ramp(0.3F, 0.7F, luminance / sky));
        for (int c = 0; c < 3; ++c) {
            auto row = row_of(view[c], y);
            const Row dull = gain * (luminance + colourful * (row - luminance));
            row += strength * (cloud_colour[c] * (dull + in_sky * (cloud - dull)) - row);
        }
    });
    return std::lerp(sky, grey, strength);
}

/// The share of each pixel's light that comes through.
Plane transmittance_of(const Atmosphere& air, int width, int height) {
    Plane through =
        air.depth ? reduced(air.depth->image[0], width, height) : Plane::unfilled(width, height);
    const auto per_metre = static_cast<float>(-air.extinction);
    const auto furthest = static_cast<float>(air.distance);
    tbb::parallel_for(0, height, [&](int y) {
        auto row = row_of(through, y);
        if (!air.depth) {
            // Level ground, under a horizon near the middle.
            const double nearness =
                1 + 30 * square(std::max((y + 0.5) / height - 0.45, 0.0) / 0.55);
            row.setConstant(static_cast<float>(std::exp(per_metre * furthest / nearness)));
            return;
        }
        if (!air.depth->hdr)
            row = row.unaryExpr([](float light) { return srgb_encode(light); }) * furthest;
        row = (row.max(0) * per_metre).exp();
    });
    return through;
}

void add_flash(Image& view, const Overview& overview, float sky, const Flash& flash,
               bool panorama) {
    const Plane clouds = overview.clouds();
    // In a panorama it is put ahead, where the window looks.
    const float span = panorama ? 4 : 1;
    const Row aside =
        Row::LinSpaced(view.width(), -span / 2, span / 2) - static_cast<float>(flash.across - 0.5);
    tbb::parallel_for(0, view.height(), [&](int y) {
        const double down = (y + 0.5) / view.height();
        const auto below = static_cast<float>(panorama ? 2 * (down - 0.38) : 0.6 * (down - 0.1));
        const Row glow = (1 + (aside.square() + square(below)) / square(0.25F)).inverse();
        // What is light now is taken to be pale, and so to catch the flash. Silhouettes stay dark.
        const Row luminance = luminance_of(view, y);
        const Row paleness = luminance / (luminance + 0.6F * sky);
        const auto high = static_cast<float>(1 - smoothstep(0.3, 0.65, down));
        const Row light =
            static_cast<float>(flash.strength) * paleness *
            (0.25F + 0.45F * glow +
             high * (0.15F + 2.2F * glow.square()) * row_of(clouds, y).cube() * paleness);
        for (int c = 0; c < 3; ++c) row_of(view[c], y) += flash_colour[c] * light;
    });
}

}  // namespace

double rain_extinction(double rain_rate) {
    return 0.312e-3 * std::pow(rain_rate / unit::mm_per_hour, 0.67);
}

void Atmosphere::apply(Picture& view) const {
    if (clear()) return;
    Image& image = view.image;
    const Overview overview(image);
    const float sky = cloud_over(image, view.hdr, overview, overcast);
    if (extinction > 0) {
        const Plane through = transmittance_of(*this, image.width(), image.height());
        tbb::parallel_for(0, image.height(), [&](int y) {
            for (int c = 0; c < 3; ++c) {
                const float airlight = sky * cloud_colour[c];
                row_of(image[c], y) =
                    airlight + row_of(through, y) * (row_of(image[c], y) - airlight);
            }
        });
    }
    if (flash.strength > 0) add_flash(image, overview, sky, flash, view.panorama);
}

}  // namespace rainshot
