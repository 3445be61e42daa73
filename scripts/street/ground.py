"""Wet asphalt, pavements and road paint."""

import numpy as np

from .arrays import Floats, between, blur, floats, fractal_noise, mix, smoothstep, tint
from .city import CROSS_STREET_Z, ROAD_CENTRE_X, ROAD_HALF_WIDTH, SQUARE_END_Z
from .equirect import TEXELS_PER_DEGREE
from .lamps import LampLight
from .solids import SKYLIGHT
from .weather import through_haze

ASPHALT = (0.03, 0.06, 0.085)
PAVING = (0.05, 0.095, 0.13)
PAINT = (0.42, 0.42, 0.40)
# Well under water's own reflectance, so that every drop holds a dark half.
SKY_SHEEN = (0.09, 0.23, 0.32)


def smear(picture: Floats, tall_deg: float, wide_deg: float) -> Floats:
    """Ripples stretch a grazing reflection far more up and down than sideways."""
    sigma = tall_deg * TEXELS_PER_DEGREE
    # Padding keeps the horizon from wrapping round to the nadir.
    padded = np.pad(picture, ((int(4 * sigma), 0), (0, 0), (0, 0)), "edge")
    return blur(blur(padded, sigma, 0)[-len(picture):], wide_deg * TEXELS_PER_DEGREE, 1)


def albedo(x: Floats, z: Floats) -> Floats:
    from_centre = np.abs(x - ROAD_CENTRE_X)
    avenue = between(from_centre, -1, ROAD_HALF_WIDTH)
    road = np.maximum(avenue, between(z - CROSS_STREET_Z, -6, 6))
    lanes = between((from_centre + 0.08) % 3.8, 0, 0.16) * between(z % 8, 0, 3) * (z > SQUARE_END_Z)
    # Soft edges, since the ground gets only one ray per texel.
    stripes = smoothstep(0.35, 0.2, np.abs(x % 1.2 - 0.6))
    crossing = stripes * smoothstep(2.3, 1.7, np.abs(z - SQUARE_END_Z + 4))
    return mix(mix(PAVING, ASPHALT, road), PAINT, avenue * (lanes + crossing))


def ground(eye: Floats, rays: Floats, mirrored_city: Floats, mirrored_lamps: Floats,
           lamplight: LampLight) -> Floats:
    steepness = -rays[..., 1]
    distance = eye[1] / steepness
    points = eye + tint(distance, rays)
    x, _, z = np.moveaxis(points, -1, 0)
    puddles = smoothstep(0.45, 0.7, fractal_noise(x * 0.35, z * 0.22, 4))
    ripples = 1 + 1.3 * (1 - steepness)**6 * (fractal_noise(x * 3, z * 3, 2) - 0.5)
    mirrored = mirrored_city * floats(SKY_SHEEN) + 1.3 * mirrored_lamps
    reflection = mix(smear(mirrored, 2.6, 0.28), smear(mirrored, 0.9, 0.12), puddles)
    fresnel = 0.05 + 0.95 * (1 - steepness)**5
    matte = albedo(x, z) * (floats(SKYLIGHT) + lamplight.at(points))
    return through_haze(tint(1 - 0.4 * puddles, matte) + tint(fresnel * ripples, reflection),
                        distance)
