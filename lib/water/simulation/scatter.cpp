#include "water/simulation/scatter.h"

#include <algorithm>
#include <cmath>

#include "water/simulation/outline.h"
#include "water/simulation/physics.h"
#include "water/simulation/random_domain.h"

namespace rainshot {
namespace {

constexpr int tries_per_drop = 30;
constexpr double log_spread = 0.46;

void scatter(RandomDomain domain, double per_area, double median_radius, const WaterSetup& setup,
             const Weather& weather, const Exclusion& exclusion, DropField& field) {
    std::vector<Drop> drops(std::lround(per_area * setup.pane.size().prod()));
    for (size_t i = 0; i < drops.size(); ++i) {
        drops[i] =
            random_drop(hash_of(setup.rain_seed(), domain, i), median_radius, setup, weather);
    }
    std::ranges::stable_sort(drops, std::ranges::greater{}, &Drop::volume);

    for (Drop& drop : drops) {
        Random random(drop.key, domain);
        for (int i = 0; i < tries_per_drop; ++i) {
            if (!field.first_touching(drop)) {
                if (exclusion.admits(drop)) field.add({.drop = drop});
                break;
            }
            drop.position = point_in(setup.pane, random);
        }
    }
}

}  // namespace

Vec2 point_in(const Box& area, Random& random) {
    const double x = random.uniform(area.low.x(), area.high.x());
    return {x, random.uniform(area.low.y(), area.high.y())};
}

Drop random_drop(uint64_t key, double median_radius, const WaterSetup& setup,
                 const Weather& weather) {
    Random random(key);
    const Vec2 position = point_in(setup.pane, random);
    const double radius = median_radius * std::exp(log_spread * std::min(random.normal(), 3.0));
    return landed_drop(key, position, physics::cap_volume(radius, setup.settings.pane.mean_angle()),
                       setup.settings, weather);
}

void scatter_starting_drops(const WaterSetup& setup, const Weather& weather,
                            const Exclusion& exclusion, DropField& field) {
    const DropSettings& drops = setup.settings.drops;
    scatter(RandomDomain::large_drop, drops.large_per_area, drops.large_radius, setup, weather,
            exclusion, field);
    scatter(RandomDomain::micro_droplet, drops.micro_per_area, drops.micro_radius, setup, weather,
            exclusion, field);
}

}  // namespace rainshot
