#!/usr/bin/python3
"""Generate the mesh and the bump map of shots/showcase.yaml."""

from pathlib import Path

import numpy as np
import OpenImageIO as oiio

ASSETS = Path(__file__).resolve().parent.parent / "assets"


def write_knot(path: Path, steps: int = 96, sides: int = 6) -> None:
    """A faceted tube along a trefoil, as binary STL."""
    t = np.linspace(0, 2 * np.pi, steps, endpoint=False)
    spine = np.stack([np.sin(t) + 2 * np.sin(2 * t), np.cos(t) - 2 * np.cos(2 * t),
                      -np.sin(3 * t)], axis=1) / 3
    ahead = np.roll(spine, -1, axis=0) - np.roll(spine, 1, axis=0)
    across = np.cross(ahead, [0, 0, 1])
    over = np.cross(ahead, across)
    turn = np.linspace(0, 2 * np.pi, sides, endpoint=False)[:, None, None]
    a = spine + 0.19 * (np.cos(turn) * across / np.linalg.norm(across, axis=1, keepdims=True)
                        + np.sin(turn) * over / np.linalg.norm(over, axis=1, keepdims=True))
    b = np.roll(a, -1, axis=0)
    c, d = np.roll(b, -1, axis=1), np.roll(a, -1, axis=1)
    faces = np.zeros(2 * steps * sides,
                     [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    faces["corners"] = np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3)
    path.write_bytes(bytes(80) + len(faces).to_bytes(4, "little") + faces.tobytes())


def write_bricks(path: Path, size: int = 256) -> None:
    """Heights of four courses of bevelled bricks, which repeat."""
    y, x = (np.mgrid[:size, :size] + 0.5) / size
    to_bed = (0.5 - abs(y * 4 % 1 - 0.5)) / 4
    to_joint = (0.5 - abs((x * 2 + np.floor(y * 4) / 2) % 1 - 0.5)) / 2
    height = np.clip(np.minimum(to_bed, to_joint) * 50 - 0.3, 0, 1)
    image = oiio.ImageBuf((height[..., None] * 255).round().astype(np.uint8))
    if not image.write(str(path)):
        raise SystemExit(f"{path}: {image.geterror()}")


if __name__ == "__main__":
    write_knot(ASSETS / "knot.stl")
    write_bricks(ASSETS / "bricks.png")
