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

/// A rounded part of a wetted outline: a disc, dented by `corners`, then stretched.
struct DropLobe {
    Vec2f offset = Vec2f::Zero();
    float radius = 0;
    /// Half the log of length over width, at twice the angle of the long axis. Stretches add.
    Complex stretch;
    /// The radius at angle t is longer by the share Re(corners[i] exp((i + 3) j t)).
    std::array<Complex, 3> corners{};

    /// A bound on how far the corners reach, as a share of the radius.
    float roughness() const;
    /// Holds the lobe.
    Capsule hull(const Vec2& drop_position) const;
};

/// A connected body of water, at rest or sliding.
struct Drop {
    static constexpr int most_lobes = 3;

    uint64_t key = 0;  ///< Names the event that landed it, and keys its random numbers.
    uint32_t id = 0;   ///< The same for users: unique on the pane, and exact as a float.
    Vec2 position = Vec2::Zero();
    Vec2 velocity = Vec2::Zero();
    double volume = 0;
    double contact_angle = 0;
    double radius = 0;           ///< Of a disc with the same wetted area.
    double bounding_radius = 0;  ///< All of it is this close to `position`.
    /// Towards the heavy side. The edge there is steeper by this share, and flatter opposite.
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
};

inline constexpr uint32_t highest_id = (1U << 24U) - 1;
/// Heroes and the rows of a table are numbered from 1; ids drawn from events lie above them.
inline constexpr uint32_t first_event_id = 1U << 21U;

/// The id for an event. `attempt` counts the times that it was found taken.
uint32_t id_of_event(uint64_t key, int attempt);

Drop spherical_cap(uint64_t key, const Vec2& position, double volume, double contact_angle);

/// Drops that come within this distance join.
inline constexpr double contact_gap = 0.03e-3;

/// Also true where the discs of the drop table would overlap, so that it never shows any that do.
bool touching(const Drop& a, const Drop& b);

}  // namespace rainshot
