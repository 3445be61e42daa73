"""Array types, and the shaping functions that textures are made of."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Triple = tuple[float, float, float]

LATTICE_SIZE = 256
# RandomState's stream is frozen across numpy versions, unlike Generator's.
LATTICE = np.random.RandomState(1).rand(LATTICE_SIZE, LATTICE_SIZE).astype(np.float32)


def floats(values: ArrayLike) -> Floats:
    return np.asarray(values, np.float32)


def tint(amount: ArrayLike, color: ArrayLike) -> Floats:
    return floats(amount)[..., None] * floats(color)


def mix(start: ArrayLike, end: ArrayLike, amount: ArrayLike) -> Floats:
    """Blend two colours or pictures by one amount per pixel."""
    return floats(start) + tint(amount, floats(end) - floats(start))


def smoothstep(zero_at: float, one_at: float, value: Floats) -> Floats:
    ramp = np.clip((value - zero_at) / (one_at - zero_at), 0, 1)
    return floats(ramp * ramp * (3 - 2 * ramp))


def between(value: Floats, low: float, high: float) -> Floats:
    return floats((value > low) & (value < high))


def cell_random(u: Floats, v: Floats) -> Floats:
    """One number in 0..1 for each unit square."""
    row, column = (np.floor(axis).astype(np.int32) & (LATTICE_SIZE - 1) for axis in (u, v))
    return floats(LATTICE[row, column])


def value_noise(u: Floats, v: Floats) -> Floats:
    across, along = smoothstep(0, 1, u - np.floor(u)), smoothstep(0, 1, v - np.floor(v))
    near, far = (cell_random(u, row) * (1 - across) + cell_random(u + 1, row) * across
                 for row in (v, v + 1))
    return floats(near + (far - near) * along)


def fractal_noise(u: Floats, v: Floats, octaves: int) -> Floats:
    """Noise in 0..1, with features one unit across and finer."""
    total, weights = np.zeros_like(u), [0.55**octave for octave in range(octaves)]
    for weight in weights:
        total = total + weight * value_noise(u, v)
        # Turning each octave hides the lattice.
        u, v = floats(1.6 * u + 1.2 * v + 17), floats(1.6 * v - 1.2 * u + 5)
    return total / sum(weights)


def blur(picture: Floats, sigma: float, axis: int) -> Floats:
    """A Gaussian blur along one axis, wrapping at its ends."""
    size = picture.shape[axis]
    response = np.exp(-2 * (np.pi * sigma * np.fft.rfftfreq(size, 1))**2)
    lines = np.fft.irfft(np.fft.rfft(np.moveaxis(picture, axis, -1)) * response, size)
    return floats(np.moveaxis(lines.clip(min=0), -1, axis))
