"""A daylight panorama. It has no tiny bright lights, whose noise in Cycles would swamp a score."""

import numpy as np

from street.arrays import Floats, between, cell_random, floats, fractal_noise, mix, smoothstep, tint

WIDTH, HEIGHT = 1024, 512


def daylight() -> Floats:
    azimuth, elevation = map(floats, np.meshgrid(np.linspace(0, 360, WIDTH),
                                                 np.linspace(90, -90, HEIGHT)))
    clouds = smoothstep(0.4, 0.7, fractal_noise(azimuth / 30, elevation / 12, 4))
    sky = mix((0.7, 1.1, 2.0), (3.2, 3.1, 3.0), clouds)
    ground = tint(fractal_noise(azimuth / 6, elevation / 3, 4), (0.24, 0.22, 0.17))

    height, shade, warmth = (cell_random(azimuth / 14, np.full_like(azimuth, row))
                             for row in range(3))
    windows = between(azimuth % 3.5, 1, 2.6) * between(elevation % 5, 1.5, 4)
    walls = mix((0.45, 0.47, 0.5), (0.7, 0.4, 0.22), warmth)
    facades = tint((0.25 + shade) * (1 - 0.85 * windows), walls)

    land = mix(ground, facades, elevation > -4)
    return mix(land, sky, elevation > 4 + 26 * height)
