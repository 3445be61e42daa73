"""Compares scene-linear pictures as a display would show them."""

from pathlib import Path

import numpy as np

from .pictures import read, srgb


def psnr(picture: Path, reference: Path) -> float:
    error = float(np.mean((srgb(read(picture)) - srgb(read(reference))) ** 2))
    return float(-10 * np.log10(max(error, 1e-12)))
