"""Casts the city into a panorama."""

import numpy as np

from .arrays import Floats, floats, tint
from .city import EYE, City
from .equirect import HEIGHT, HORIZON_ROW, WIDTH, directions, texels_covering
from .ground import ground
from .lamps import LampLight, draw_lamps
from .solids import Box
from .weather import sky, through_haze

# A rotated grid, which suits the city's level and upright edges.
SUBTEXEL_OFFSETS = [(-0.375, -0.125), (-0.125, 0.375), (0.125, -0.375), (0.375, 0.125)]


def cast(solids: list[Box], lamplight: LampLight, eye: Floats, backdrop: Floats,
         subtexel: tuple[float, float] = (0, 0)) -> tuple[Floats, Floats]:
    """The solids in front of a backdrop, and the distance to them, at one ray per texel."""
    picture = backdrop.copy()
    depth = np.full((HEIGHT, WIDTH), np.inf, np.float32)
    # Nearest first, so that little is shaded only to be hidden.
    for solid in sorted(solids, key=lambda box: abs(box.low[0]) + abs(box.low[2])):
        rows, columns = texels_covering(floats(solid.low) - eye, floats(solid.high) - eye)
        columns %= WIDTH
        rays = directions(rows + subtexel[0], columns + subtexel[1])
        distance = solid.distance(eye, rays)
        seen = np.nonzero(distance < depth[np.ix_(rows, columns)])
        texels = rows[seen[0]], columns[seen[1]]
        points = eye + tint(distance[seen], rays[seen])
        picture[texels] = through_haze(solid.radiance(points, lamplight.at(points)), distance[seen])
        depth[texels] = distance[seen]
    return picture, depth


def reflections(city: City, lamplight: LampLight, backdrop: Floats) -> tuple[Floats, Floats]:
    """The city and its lamps in a mirror on the ground: the view from as far below it, flipped."""
    eye = floats(EYE) * floats((1, -1, 1))
    picture, depth = cast(city.solids, lamplight, eye, backdrop)
    lamps = np.zeros_like(picture)
    draw_lamps(lamps, depth, eye, city.lamps)
    return picture[:HORIZON_ROW][::-1], lamps[:HORIZON_ROW][::-1]


def render(city: City) -> Floats:
    eye, lamplight = floats(EYE), LampLight(city.lamps)
    upward, downward = np.split(directions(np.arange(HEIGHT), np.arange(WIDTH)), 2)
    backdrop = np.zeros((HEIGHT, WIDTH, 3), np.float32)
    backdrop[:HORIZON_ROW] = sky(upward)
    backdrop[HORIZON_ROW:] = ground(eye, downward, *reflections(city, lamplight, backdrop),
                                    lamplight)
    picture = np.zeros_like(backdrop)
    for subtexel in SUBTEXEL_OFFSETS:
        sample, depth = cast(city.solids, lamplight, eye, backdrop, subtexel)
        picture += sample / len(SUBTEXEL_OFFSETS)
    draw_lamps(picture, depth, eye, city.lamps)
    return picture
