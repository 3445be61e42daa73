#!/usr/bin/python3
"""Generate the default background: an HDR panorama of a city street at dusk in the rain."""

import argparse
from pathlib import Path

import numpy as np
import OpenImageIO as oiio

from street.arrays import Floats
from street.city import build_city
from street.render import render

DEFAULT_OUTPUT = Path(__file__).resolve().parent.parent / "assets" / "street.exr"
# Puts the sky just under white, where drops show most against the street.
EXPOSURE = 1.4


def write_exr(path: Path, picture: Floats) -> None:
    height, width, channels = picture.shape
    spec = oiio.ImageSpec(width, height, channels, "half")
    spec.attribute("compression", "dwab:45")
    # Left unset, this would be the time of day, and no two runs would give the same bytes.
    spec.attribute("DateTime", "2000:01:01 00:00:00")
    output = oiio.ImageOutput.create("openexr")
    if not (output.open(str(path), spec)
            and output.write_image(np.ascontiguousarray(picture, np.float16))
            and output.close()):
        raise SystemExit(f"{path}: {output.geterror()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=DEFAULT_OUTPUT,
                        help="the EXR to write (default: assets/street.exr)")
    output = parser.parse_args().output
    output.parent.mkdir(parents=True, exist_ok=True)
    write_exr(output, EXPOSURE * render(build_city()))


if __name__ == "__main__":
    main()
