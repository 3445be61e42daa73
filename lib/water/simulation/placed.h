#pragma once

#include "water/simulation/water.h"

namespace rainshot {

/// The rows of the setup's drop table. Those with no id are numbered after the heroes.
std::vector<Drop> placed_drops(const WaterSetup& setup);

/// The placed drops alone, as exact spherical caps.
class FrozenDrops final : public WaterSource {
public:
    explicit FrozenDrops(const WaterSetup& setup);
    void water_at(double time, Water& water) override;

private:
    std::vector<Drop> drops_;
};

}  // namespace rainshot
