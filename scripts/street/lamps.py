"""Point lights: how they look from the eye, and how they light their surroundings."""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Triple, floats, tint
from .equirect import TEXELS_PER_DEGREE, WIDTH, Indices, project

SODIUM = (1.0, 0.33, 0.035)
AMBER = (1.0, 0.47, 0.09)
WARM_WHITE = (1.0, 0.69, 0.33)
COOL_WHITE = (0.66, 0.86, 1.0)
RED = (1.0, 0.05, 0.012)
GREEN = (0.03, 1.0, 0.52)
PINK = (1.0, 0.10, 0.38)
CYAN = (0.04, 0.62, 1.0)

BOKEH_DIAMETER_DEG = 2.7
BOKEH_AREA_TEXELS = math.pi * (BOKEH_DIAMETER_DEG / 2 * TEXELS_PER_DEGREE)**2
HALO_RADIUS_TEXELS = 28
HALO_SHARE = 0.07


@dataclass(frozen=True)
class Lamp:
    position: Triple
    color: Triple
    # The radiance that its out-of-focus disc adds. Real lamps are directional, so this is
    # free to differ from the light that it spills around itself.
    bokeh: float
    spill: float = 0


def draw_lamps(picture: Floats, depth: Floats, eye: Floats, lamps: list[Lamp]) -> None:
    """Add each unhidden lamp as one texel, which keeps its disc's edge hard, in a faint halo."""
    reach = np.arange(-HALO_RADIUS_TEXELS, HALO_RADIUS_TEXELS + 1)
    radius = np.hypot(reach[:, None], reach)
    spread = (1 - radius / HALO_RADIUS_TEXELS).clip(min=0) / (1.5 + radius**2)**1.2
    spread *= HALO_SHARE / spread.sum()
    spread[radius == 0] += 1 - HALO_SHARE
    for lamp in lamps:
        offset = floats(lamp.position) - eye
        row, column = (round(float(coordinate)) for coordinate in project(offset))
        if depth[row, column % WIDTH] > 0.98 * np.linalg.norm(offset):
            picture[np.ix_(row + reach, (column + reach) % WIDTH)] += tint(
                spread * lamp.bokeh * BOKEH_AREA_TEXELS, lamp.color)


class LampLight:
    """The lamps' pools of light as a plan of the city: one look-up instead of a sum over lamps."""

    CELL_M = 0.5
    CELLS = 1600
    POOL_RADIUS_CELLS = 60

    def __init__(self, lamps: list[Lamp]) -> None:
        self.plan = np.zeros((self.CELLS, self.CELLS, 3), np.float32)
        reach = np.arange(-self.POOL_RADIUS_CELLS, self.POOL_RADIUS_CELLS + 1)
        radius = np.hypot(reach[:, None], reach)
        fade = (1 - (radius / self.POOL_RADIUS_CELLS)**2).clip(min=0)
        for lamp in lamps:
            x, height, z = lamp.position
            pool = fade * (1 + (radius * self.CELL_M / (1 + 0.6 * height))**2)**-1.5
            rows, columns = (self.cell(floats(centre + reach * self.CELL_M)) for centre in (x, z))
            self.plan[np.ix_(rows, columns)] += tint(lamp.spill * pool, lamp.color)

    def cell(self, metres: Floats) -> Indices:
        return np.asarray(np.rint(metres / self.CELL_M + self.CELLS / 2).clip(0, self.CELLS - 1),
                          np.int64)

    def at(self, points: Floats) -> Floats:
        x, y, z = np.moveaxis(points, -1, 0)
        return tint(np.exp(-(y / 8)**2), self.plan[self.cell(x), self.cell(z)])
