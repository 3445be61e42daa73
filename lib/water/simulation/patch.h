#pragma once

#include <vector>

#include "water/simulation/water.h"

// The glass is cut into a fixed grid of patches, and each is simulated without its neighbours. So
// the water at a place does not depend on how much of the glass is looked at.
namespace rainshot {

/// How far a patch's water may go beyond it. Only a hero goes further.
inline constexpr double patch_reach = 22.0_mm;

/// The part of `glass` that is the patch's own.
Box area_of(PatchIndex patch, const Box& glass);

/// A point off the glass belongs to the nearest patch.
PatchIndex patch_at(const Vec2& point, const Box& glass);

/// The water in `area` comes from the patches that meet this.
Box patch_neighbourhood(const Box& area);

/// The patches whose water can be in `area`, heroes apart, in ascending order.
std::vector<PatchIndex> patches_reaching(const Box& area, const Box& glass);

/// The patches from which a hero sets out. They matter wherever the camera looks.
std::vector<PatchIndex> patches_of_running_heroes(const WaterSetup& whole);

/// The setup of one patch of `whole`, whose pane is all the glass.
WaterSetup setup_of(PatchIndex patch, const WaterSetup& whole);

/// Whether a hero or a placed drop at `point` is this setup's to simulate.
bool owns(const WaterSetup& setup, const Vec2& point);

/// The setup's pane, moved out by `margin` at each seam and without bound at the glass's edges.
Box within_seams(const WaterSetup& setup, double margin);

/// How far `point` is inside those bounds. It is negative beyond them.
double room_within(const WaterSetup& setup, double margin, const Vec2& point);

/// Patches that are near each other draw their ids from different series.
int id_series_of(PatchIndex patch);

}  // namespace rainshot
