"""Reads and writes pictures as arrays."""

from pathlib import Path

import numpy as np
import OpenImageIO as oiio

from street.arrays import Floats, floats


def read(file: Path) -> Floats:
    picture = oiio.ImageInput.open(str(file))
    if not picture:
        raise SystemExit(f"{file}: {oiio.geterror()}")
    return floats(picture.read_image(oiio.FLOAT)[..., :3])


def write(file: Path, pixels: Floats, sample_type: str = "float") -> None:
    picture = oiio.ImageBuf(np.ascontiguousarray(pixels))
    if not picture.write(str(file), sample_type):
        raise SystemExit(picture.geterror())


def srgb(light: Floats) -> Floats:
    linear = np.clip(light, 0, 1)
    return np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
