"""The overcast sky and the haze beneath it."""

import numpy as np

from .arrays import Floats, floats, fractal_noise, mix, smoothstep, tint

ZENITH = (0.34, 0.50, 0.70)
LOW_SKY = (0.28, 0.44, 0.65)
HORIZON = (0.44, 0.59, 0.72)
AFTERGLOW = (0.95, 0.72, 0.55)
CLOUD_SHADE = (0.70, 0.78, 0.83)
CLOUD_LIGHT = (1.25, 1.19, 1.11)
NEAR_HAZE = (0.0, 0.09, 0.19)
FAR_HAZE = (0.22, 0.37, 0.52)
HAZE_DEPTH_M = 620


def sky(rays: Floats) -> Floats:
    x, up, z = np.moveaxis(rays, -1, 0)
    color = mix(HORIZON, mix(LOW_SKY, ZENITH, up), smoothstep(0, 0.24, up))
    color = mix(color, AFTERGLOW, np.exp(20 * (z - 1) - (up / 0.10)**2))
    # The cloud deck curves down, so that its pattern stays finite at the horizon.
    reach = 2.4 / (up + 0.16)
    clouds = smoothstep(0.2, 0.8, fractal_noise(0.8 * x * reach + 40, z * reach + 9, 5))
    color *= mix(1, mix(CLOUD_SHADE, CLOUD_LIGHT, clouds), smoothstep(-0.08, 0.16, up))
    return tint(0.85 + 0.15 * z, color)


def through_haze(color: Floats, distance: Floats) -> Floats:
    opacity = floats(1 - np.exp(-distance / HAZE_DEPTH_M))
    return mix(color, mix(NEAR_HAZE, FAR_HAZE, opacity), opacity)
