"""The shapes that the city is built from, and their surfaces."""

from dataclasses import dataclass

import numpy as np

from .arrays import (Floats, Triple, between, cell_random, floats, fractal_noise, mix, smoothstep,
                     tint, value_noise)
from .lamps import AMBER, COOL_WHITE, SODIUM, WARM_WHITE

SKYLIGHT = (0.022, 0.10, 0.17)
DARK_GLASS = (0.005, 0.018, 0.034)
ROOM_COLORS = floats([SODIUM, AMBER, AMBER, AMBER, WARM_WHITE, WARM_WHITE, COOL_WHITE])
STOREY_M = 3.2


@dataclass(frozen=True)
class Box:
    low: Triple
    high: Triple
    albedo: Triple = (0.04, 0.05, 0.05)
    glow: Triple = (0, 0, 0)

    def distance(self, eye: Floats, rays: Floats) -> Floats:
        """How far each ray travels to the surface; infinite for a miss."""
        with np.errstate(divide="ignore", invalid="ignore"):
            planes = (floats(self.low) - eye) / rays, (floats(self.high) - eye) / rays
        enter, leave = np.minimum(*planes).max(-1), np.maximum(*planes).min(-1)
        return np.where((enter > 0) & (enter < leave), enter, np.inf)

    def radiance(self, points: Floats, lamplight: Floats) -> Floats:
        on_top = points[:, 1] > self.high[1] - 0.01
        open_sky = 0.6 + 0.5 * smoothstep(0, 16, points[:, 1]) + 1.2 * floats(on_top)
        return floats(self.albedo) * (tint(open_sky, SKYLIGHT) + lamplight) + floats(self.glow)


@dataclass(frozen=True)
class Building(Box):
    bay_m: float = 2.6
    lit_share: float = 0.2

    def radiance(self, points: Floats, lamplight: Floats) -> Floats:
        x, y, z = (points - floats(self.low)).T
        width, height, length = floats(self.high) - floats(self.low)
        on_side = np.minimum(x, width - x) < 0.02
        # A whole number of bays, so that no window is cut by a corner.
        bay = floats(np.where(on_side, z / length * round(length / self.bay_m),
                              x / width * round(width / self.bay_m)))
        storey = y / STOREY_M
        across, up = bay % 1, storey % 1
        room = bay + round(7 * self.low[0] + 3 * self.low[2]) % 199
        is_shop = storey < 1

        stains = 0.7 + 0.6 * value_noise(room * 1.3, y * 0.25)
        ledges = 1 + 0.5 * between(up, 0, 0.07) - 0.4 * between(up, 0.9, 1)
        shading = np.where(on_side, 1, 0.8)
        wall = tint(stains * ledges * shading, super().radiance(points, lamplight))

        opening = np.where(is_shop, between(across, 0.08, 0.92) * between(up, 0.15, 0.8),
                           between(across, 0.28, 0.72) * between(up, 0.28, 0.8))
        glass = opening * (1 - 0.7 * between(across, 0.48, 0.52)) * (
            np.ceil(storey) * STOREY_M < height)
        is_lit = cell_random(room, storey) < self.lit_share * np.where(is_shop, 2.4, 1)
        curtains = 0.3 + up * value_noise(room * 7, storey * 2.5)
        power = is_lit * curtains * (0.35 + 1.3 * cell_random(room, storey + 60)**2)
        color = ROOM_COLORS[(cell_random(room, storey + 120) * len(ROOM_COLORS)).astype(int)]
        return mix(wall, floats(DARK_GLASS) + tint(power, color), glass)


@dataclass(frozen=True)
class Foliage(Box):
    """A ragged crown that fills its box, drawn on a card facing the eye."""

    def card_coordinates(self, points: Floats) -> tuple[Floats, Floats]:
        x, y, z = np.moveaxis(points - self.centre, -1, 0)
        bearing = np.arctan2(self.centre[0], self.centre[2])
        return x * np.cos(bearing) - z * np.sin(bearing), y

    @property
    def centre(self) -> Floats:
        return (floats(self.low) + floats(self.high)) / 2

    def leaves(self, points: Floats) -> Floats:
        across, up = self.card_coordinates(points)
        return fractal_noise(1.1 * across + self.low[2], 1.4 * up + self.low[0], 5)

    def distance(self, eye: Floats, rays: Floats) -> Floats:
        facing = (self.centre - eye) * floats((1, 0, 1))
        distance = floats((facing @ facing) / (rays @ facing))
        points = eye + tint(distance, rays)
        radius = (((points - self.centre) / (floats(self.high) - self.centre))**2).sum(-1)
        return np.where(radius < 2.1 * self.leaves(points).clip(max=0.66) - 0.4, distance, np.inf)

    def radiance(self, points: Floats, lamplight: Floats) -> Floats:
        return tint(0.35 + 1.3 * smoothstep(0.35, 0.8, self.leaves(points + floats((0, -0.3, 0)))),
                    super().radiance(points, lamplight))
