"""Compares scene-linear pictures as a display would show them."""

from pathlib import Path

import numpy as np
import OpenImageIO as oiio

from street.arrays import Floats


def displayed(path: Path) -> Floats:
    linear = np.clip(oiio.ImageInput.open(str(path)).read_image(oiio.FLOAT)[..., :3], 0, 1)
    return np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


def psnr(picture: Path, reference: Path) -> float:
    error = float(np.mean((displayed(picture) - displayed(reference)) ** 2))
    return float(-10 * np.log10(max(error, 1e-12)))
