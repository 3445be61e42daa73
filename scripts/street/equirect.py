"""Texels and directions. The world is in metres: x right, y up, z along the street."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Floats, floats

WIDTH, HEIGHT = 4096, 2048
HORIZON_ROW = HEIGHT // 2
TEXELS_PER_RADIAN = HEIGHT / math.pi
TEXELS_PER_DEGREE = HEIGHT / 180
# The street's vanishing point lies right of the picture's centre.
STREET_COLUMN = WIDTH / 2 + 4.5 * TEXELS_PER_DEGREE

Indices = NDArray[np.int64]


def directions(rows: ArrayLike, columns: ArrayLike) -> Floats:
    """Unit vectors through a grid of texels, whose centres are at whole coordinates."""
    elevation = (HORIZON_ROW - 0.5 - floats(rows)[:, None]) / TEXELS_PER_RADIAN
    azimuth = (floats(columns) + 0.5 - STREET_COLUMN) / TEXELS_PER_RADIAN
    level = np.cos(elevation)
    components = level * np.sin(azimuth), np.sin(elevation), level * np.cos(azimuth)
    return floats(np.stack(np.broadcast_arrays(*components), -1))


def project(offset: Floats) -> tuple[Floats, Floats]:
    """The row and the unwrapped column at which points appear, given their offset from the eye."""
    x, y, z = offset.T
    return (HORIZON_ROW - 0.5 - np.arctan2(y, np.hypot(x, z)) * TEXELS_PER_RADIAN,
            STREET_COLUMN - 0.5 + np.arctan2(x, z) * TEXELS_PER_RADIAN)


def texels_covering(low: Floats, high: Floats) -> tuple[Indices, Indices]:
    """The rows and unwrapped columns that a box may cover, given its corners from the eye."""
    # Its top and bottom reach furthest at the point nearest the eye, which may be no corner.
    extremes = np.meshgrid(*np.stack([low, np.clip(0, low, high), high], -1))
    rows, columns = project(np.stack(extremes, -1).reshape(-1, 3))
    if np.ptp(columns) > WIDTH / 2:
        columns = np.where(columns < STREET_COLUMN, columns + WIDTH, columns)
    return (np.arange(int(rows.min()) - 1, int(rows.max()) + 3),
            np.arange(int(columns.min()) - 1, int(columns.max()) + 3))
