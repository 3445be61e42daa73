#include "job/pipeline/water_records.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "water/surface/film.h"

namespace rainshot {
namespace {

/// Each has the middle, the area and the volume of its stretches as they were laid.
std::vector<DropRecord> streams_in(const Water& water) {
    struct Sums {
        double area = 0;
        double volume = 0;
        double angle = 0;
        Vec2 moment = Vec2::Zero();
    };
    std::map<uint32_t, Sums> streams;
    for (const Track& track : water.tracks) {
        const TrackPoint& end = track.to;
        const double area = (end.centre - track.from.centre).norm() *
                            (track.from.stream_radius + end.stream_radius);
        if (area == 0 || water.time >= track.break_time()) continue;
        Sums& sums = streams[track.id];
        sums.area += area;
        sums.volume += area * end.stream_radius * std::tan(end.contact_angle / 2) * 2 / 3;
        sums.angle += area * end.contact_angle;
        sums.moment += area * end.centre;
    }
    std::vector<DropRecord> records;
    records.reserve(streams.size());
    for (const auto& [id, sums] : streams) {
        records.push_back({.x = sums.moment.x() / sums.area,
                           .y = sums.moment.y() / sums.area,
                           .radius = std::sqrt(sums.area / pi),
                           .contact_angle = sums.angle / sums.area,
                           .id = id,
                           .volume = sums.volume,
                           .kind = WaterKind::stream});
    }
    return records;
}

void place_in_frame(DropRecord& record, const PaneProjection& projection) {
    record.pixel_x = record.pixel_y = record.pixel_radius =
        std::numeric_limits<double>::quiet_NaN();
    const std::optional<Vec2> slope = projection.slope_of({record.x, record.y});
    if (!slope) return;
    const Vec2 pixel = projection.raster.pixel_of(*slope);
    const auto [right, down] = projection.jacobian(pixel);
    record.pixel_x = pixel.x();
    record.pixel_y = pixel.y();
    record.pixel_radius = record.radius / std::sqrt(std::abs(perpendicular(right).dot(down)));
}

}  // namespace

std::vector<DropRecord> records_of(const Water& water, bool film,
                                   const PaneProjection& projection) {
    std::vector<DropRecord> records(water.drops.size());
    std::ranges::transform(water.drops, records.begin(), &Drop::record);
    std::ranges::sort(records, {}, &DropRecord::id);
    std::vector<DropRecord> others = streams_in(water);
    std::erase_if(others, [&](const DropRecord& stream) {
        return std::ranges::binary_search(records, stream.id, {}, &DropRecord::id);
    });
    if (film) {
        const Vec2 middle = projection.pane_point(Vec2::Zero());
        others.push_back(
            {.x = middle.x(), .y = middle.y(), .id = Film::id, .kind = WaterKind::film});
    }
    records.append_range(others);
    std::ranges::stable_sort(records, {}, &DropRecord::id);
    for (DropRecord& record : records) place_in_frame(record, projection);
    return records;
}

}  // namespace rainshot
