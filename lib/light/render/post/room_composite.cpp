#include "light/render/post/room_composite.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/core/noise.h"
#include "base/image/pixels.h"
#include "light/render/post/room_tile.h"

namespace rainshot {
namespace {

float grain_kept_in(const FrameInputs& inputs) {
    const Camera& camera = inputs.view.camera;
    if (!inputs.room->own_view) return 0;
    return static_cast<float>(
        (1 - smoothstep(0.3, 2, camera.background_blur() / camera.raster.step)) *
        (1 - inputs.surface.fog.density().amount));
}

/// Of a tile and its eight neighbours.
uint64_t hash_round(const std::vector<uint64_t>& hashes, int columns, int column, int row) {
    const int rows = static_cast<int>(hashes.size()) / columns;
    uint64_t hash = 0;
    for (int y = std::max(row - 1, 0); y <= std::min(row + 1, rows - 1); ++y) {
        for (int x = std::max(column - 1, 0); x <= std::min(column + 1, columns - 1); ++x)
            hash = mix(hash, hashes[y * columns + x]);
    }
    return hash;
}

}  // namespace

std::vector<bool> RoomComposite::GlassTiles::make() const {
    const Plane& glass = plate->glass;
    const int columns = tiles_over(glass.width());
    std::vector<bool> any(static_cast<size_t>(columns) * tiles_over(glass.height()));
    for (int y = 0; y < glass.height(); ++y) {
        for (int x = 0; x < glass.width(); x += tile_size) {
            auto tile = any[y / tile_size * columns + x / tile_size];
            tile =
                tile ||
                row_of(glass, y).segment(x, std::min(tile_size, glass.width() - x)).maxCoeff() > 0;
        }
    }
    return any;
}

void RoomComposite::apply(const FrameInputs& inputs, const Frame& traced, const Frame& view,
                          Frame& result) {
    const RoomInFrame& room = *inputs.room;
    const RoomPlate& plate = *room.plate;
    const int width = plate.room.width();
    const int height = plate.room.height();
    const int columns = tiles_over(width);
    const float kept = grain_kept_in(inputs);
    finish_.update({room, kept});
    const std::vector<bool>& has_glass = *glass_tiles_.get({room.plate});
    const Grain& grain = *grain_.get({1});
    // The tracer's square pixels already have a variance of 1/12.
    const double sigma = std::sqrt(std::max(square(room.softness) - 1.0 / 12, 0.0));
    const RoomLayers layers{plate,
                            view.colour,
                            traced.planes_of(Pass::water),
                            traced.planes_of(Pass::dry),
                            softening_weights(sigma),
                            grain,
                            grain.offsets_for(room.grain_key),
                            kept};
    result.fit(width, height);
    const bool hashed = !traced.tile_hashes.empty() && !view.tile_hashes.empty();
    result.tile_hashes.resize(hashed ? has_glass.size() : 0);

    const auto copy_tile = [&](int left, int top) {
        for (int c = 0; c < 3; ++c) {
            for (int y = top; y < top + tile_size; ++y)
                std::copy_n(plate.room[c].row(y) + left, tile_size, result.colour[c].row(y) + left);
        }
    };
    tbb::parallel_for(0, tiles_over(height), [&](int row) {
        for (int column = 0, tile = row * columns; column < columns; ++column, ++tile) {
            uint64_t hash = hash_of(finish_.version());
            if (hashed && has_glass[tile]) {
                hash = hash_of(hash, view.tile_hashes[tile],
                               hash_round(traced.tile_hashes, columns, column, row));
            }
            if (hashed && std::exchange(result.tile_hashes[tile], hash) == hash) continue;
            has_glass[tile]
                ? lay_tile_into_room(layers, column * tile_size, row * tile_size, result.colour)
                : copy_tile(column * tile_size, row * tile_size);
        }
    });
    result.roll_off = plate.hdr;
}

void lay_into(const RoomPlate& plate, PassImage& image) {
    const Pass pass = image.pass;
    const Plane& glass = plate.glass;
    tbb::parallel_for(0, glass.height(), [&](int y) {
        const auto share = row_of(glass, y);
        for (int c = 0; std::cmp_less(c, image.planes.size()); ++c) {
            auto values = row_of(image.planes[c], y);
            const auto outside_glass = [&](const auto& value) {
                values = (share <= (pass == Pass::id ? 0 : 0.5F)).select(value, values);
            };
            if (pass == Pass::dry || pass == Pass::sharp) {
                values = row_of(plate.room[c], y) + share * values;
            } else if (info_of(pass).holds == PassInfo::Holds::fraction || pass == Pass::water) {
                values *= share;
            } else if (pass != Pass::stmap) {
                outside_glass(pass == Pass::normal && c == 2 ? 1.0F : 0.0F);
            } else if (c == 0) {
                const float half = 0.5F / glass.width();
                outside_glass(Eigen::ArrayXf::LinSpaced(glass.width(), half, 1 - half));
            } else {
                outside_glass(c == 1 ? 1 - (y + 0.5F) / glass.height() : 1.0F);
            }
        }
    });
}

}  // namespace rainshot
