#pragma once

#include <array>
#include <complex>
#include <cstdint>
#include <span>

#include "base/core/capsule.h"
#include "base/core/drop_record.h"
#include "base/core/vector.h"

namespace rainshot {

using Complex = std::complex<float>;

/// A rounded part of a wetted outline: a stretched disc.
struct DropLobe {
    Vec2f offset = Vec2f::Zero();
    float radius = 0;
    /// Its modulus is half the log of length over width, and its argument is twice the angle of the
    /// long axis. In this form two stretches combine by addition.
    Complex stretch;

    /// Returns a bounding capsule of the lobe.
    Capsule hull(const Vec2& drop_position) const;
};

/// A connected body of water, at rest or sliding.
struct Drop {
    static constexpr int most_lobes = 3;

    uint64_t key = 0;  ///< Names the event that landed it, and keys its random numbers.
    uint32_t id = 0;   ///< Users see this. It is unique on the pane, and exact as a float.
    /// It is a runner on a route. Each patch near it has a copy, and the one that it is in shows
    /// it.
    bool shared = false;
    Vec2 position = Vec2::Zero();
    Vec2 velocity = Vec2::Zero();
    double volume = 0;
    double contact_angle = 0;
    double radius = 0;           ///< A disc of this radius has the same wetted area.
    double bounding_radius = 0;  ///< It is measured from `position`.
    /// It points to the heavy side, where the edge is steeper by this fraction. The opposite edge
    /// is flatter.
    Vec2f lean = Vec2f::Zero();
    int lobe_count = 1;
    std::array<DropLobe, most_lobes> lobe_storage{};

    std::span<DropLobe> lobes() { return {lobe_storage.data(), static_cast<size_t>(lobe_count)}; }
    std::span<const DropLobe> lobes() const {
        return {lobe_storage.data(), static_cast<size_t>(lobe_count)};
    }

    /// Changes the volume, keeping the proportions.
    void resize(double new_volume);
    /// Brings `bounding_radius` up to date with the lobes.
    void measure();
    DropRecord record() const;
    /// Whether it is a hero, or was placed by a table.
    bool directed() const;
};

inline constexpr uint32_t highest_id = (1U << 24U) - 1;
/// Heroes and the rows of a table are numbered from 1; ids drawn from events lie above them. The
/// film and the wipers' water count down from here.
inline constexpr uint32_t first_event_id = 1U << 21U;

/// The first of those are for runners on routes, which keep theirs from patch to patch.
inline constexpr uint32_t route_id_count = 1U << 19U;

inline bool Drop::directed() const {
    return id != 0 && id < first_event_id;
}

inline bool is_route_id(uint32_t id) {
    return id >= first_event_id && id < first_event_id + route_id_count;
}

/// The other ids are dealt into this many series, so that patches need not agree on them.
inline constexpr int id_series_count = 176;

/// The id for an event. `attempt` counts the times that it was found taken.
uint32_t id_of_event(uint64_t key, int attempt, int series);

Drop spherical_cap(uint64_t key, const Vec2& position, double volume, double contact_angle);

/// Drops that come within this distance join.
inline constexpr double contact_gap = 0.03e-3;

/// Drops also touch if their discs of equal area would, so that a drop table never lists discs that
/// overlap.
bool touching(const Drop& a, const Drop& b);

}  // namespace rainshot
