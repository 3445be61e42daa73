#include "light/scene/maps.h"

#include <algorithm>
#include <cmath>

#include "base/core/noise.h"
#include "base/image/transfer.h"

namespace rainshot::scene {
namespace {

void each_pixel(const Image& image, const auto& visit) {
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) visit(x, y);
    }
}

/// Paints `value(u, v)`, where u and v run from 0 to 1.
Picture grey_picture(const auto& value) {
    constexpr int size = 512;
    Image image(size, size);
    each_pixel(image, [&](int x, int y) {
        const auto grey = static_cast<float>(value((x + 0.5) / size, (y + 0.5) / size));
        for (Plane& plane : image.channels) plane.at(x, y) = grey;
    });
    return {std::move(image)};
}

/// Sums octaves of noise. It has period 1 in u and v, because each edge fades into the opposite
/// one.
double turbulence(double u, double v) {
    double sum = 0;
    for (int cells = 4; cells <= 64; cells *= 2) {
        const auto row = [&](double y) {
            return blend(noise(cells, u * cells, y * cells),
                         noise(cells, (u - 1) * cells, y * cells), smoothstep(0, 1, u));
        };
        sum += blend(row(v), row(v - 1), smoothstep(0, 1, v)) * 4 / cells;
    }
    return sum;
}

}  // namespace

Picture as_stored(Picture picture) {
    if (picture.hdr) return picture;
    for (Plane& plane : picture.image.channels) {
        each_pixel(picture.image,
                   [&](int x, int y) { plane.at(x, y) = srgb_encode(plane.at(x, y)); });
    }
    return picture;
}

Picture slopes_from_heights(const Picture& heights) {
    const Plane& height = heights.image[1];
    const int columns = height.width();
    const int rows = height.height();
    const float white = 0.01F * columns;  // White is this many pixels higher than black.
    Image slopes(columns, rows);
    each_pixel(slopes, [&](int x, int y) {
        const auto near = [&](int right, int down) {
            return white * height.at((x + right + columns) % columns, (y + down + rows) % rows);
        };
        slopes[0].at(x, y) = (near(-1, 0) - near(1, 0)) / 2;
        slopes[1].at(x, y) = (near(0, 1) - near(0, -1)) / 2;
    });
    return {std::move(slopes)};
}

Picture slopes_from_normals(Picture normals) {
    Image& image = normals.image;
    each_pixel(image, [&](int x, int y) {
        const float out = std::max(2 * image[2].at(x, y) - 1, 0.1F);
        for (const int c : {0, 1}) image[c].at(x, y) = (2 * image[c].at(x, y) - 1) / out;
    });
    return normals;
}

Picture marble_veins() {
    return grey_picture([](double u, double v) {
        const double wave = std::sin(2 * pi * (2 * u + v) + 4.5 * turbulence(u, v));
        return std::pow(1 - std::abs(wave), 1.5);
    });
}

Picture dimple_heights() {
    return grey_picture([](double u, double v) {
        constexpr int across = 12;
        const double row = std::floor(v * across);
        const double x = std::remainder(u * across + row / 2, 1.0);
        const double y = v * across - row - 0.5;
        return smoothstep(0, 0.25, square(x) + square(y)) * 0.8;
    });
}

}  // namespace rainshot::scene
