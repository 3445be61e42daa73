#include "water/simulation/placed.h"

#include "base/core/random.h"
#include "water/simulation/physics.h"
#include "water/simulation/random_domain.h"

namespace rainshot {

std::vector<Drop> placed_drops(const WaterSetup& setup) {
    std::vector<Drop> drops;
    for (const DropRecord& row : setup.placed) {
        const size_t index = drops.size();
        drops.push_back(
            spherical_cap(hash_of(setup.rain_seed(), RandomDomain::placed, index), {row.x, row.y},
                          physics::cap_volume(row.radius, row.contact_angle), row.contact_angle));
        drops.back().id = row.id != 0 ? row.id : setup.settings.heroes.size() + index + 1;
    }
    return drops;
}

FrozenDrops::FrozenDrops(const WaterSetup& setup) : drops_(placed_drops(setup)) {}

void FrozenDrops::water_at(double time, Water& water) {
    water = {.time = time, .drops = drops_, .tracks = {}};
}

}  // namespace rainshot
