#!/usr/bin/python3
"""Generate the plate and the matte of shots/room.yaml, with rainshot's own scene tracer."""

import json
import random
import subprocess
import tempfile
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
WIDTH, HEIGHT = 1920, 1080
EYE, AIM = np.array([0.62, 0.2, 1.12]), np.array([-0.06, 0.24, 0])
FOCAL_LENGTH_MM = 35
# The glass lies at z = 0, and the sill's top at y = 0. Lengths are in metres.
LEFT, RIGHT, BOTTOM, TOP = -0.5, 0.3, 0.05, 0.66
COLOURS = {"wall": (0.3, 0.2, 0.13), "paint": (0.62, 0.58, 0.5), "wood": (0.22, 0.1, 0.04),
           "china": (0.05, 0.17, 0.2), "clay": (0.42, 0.14, 0.06), "leaf": (0.04, 0.13, 0.03),
           "red": (0.3, 0.04, 0.03), "paper": (0.7, 0.63, 0.48), "dark": (0.02, 0.01, 0.005)}

Keys = dict[str, object]
Point = tuple[float, float, float]


def box(material: str, low: Point, high: Point) -> Keys:
    return {"shape": "box", "material": material, "side": 1,
            "position": list(np.add(low, high) / 2), "scale": list(np.subtract(high, low))}


def cylinder(material: str, foot: Point, radius: float, height: float) -> Keys:
    return {"shape": "cylinder", "material": material, "radius": radius, "height": height,
            "position": list(np.add(foot, (0, height / 2, 0)))}


def window() -> list[Keys]:
    parts = [box("wood", (-0.62, -0.035, -0.02), (0.42, 0, 0.23))]
    for material, gap, width, depth in (("paint", 0, 0.05, 0.025), ("paint", 0.035, 0.02, 0.045),
                                        ("wall", 0.055, 2, 0.14)):
        left, right, bottom, top = LEFT - gap, RIGHT + gap, BOTTOM - gap, TOP + gap
        parts += [box(material, (left - width, bottom - width, 0), (left, top + width, depth)),
                  box(material, (right, bottom - width, 0), (right + width, top + width, depth)),
                  box(material, (left, top, 0), (right, top + width, depth)),
                  box(material, (left, bottom - width, 0), (right, bottom, depth))]
    return [*parts, box("paint", (-0.112, BOTTOM, 0), (-0.088, TOP, 0.02)),
            box("paint", (LEFT, 0.44, 0), (RIGHT, 0.458, 0.019))]


def things(dice: random.Random) -> list[Keys]:
    parts = [cylinder("china", (0.17, 0, 0.13), 0.042, 0.095),
             cylinder("dark", (0.17, 0.09, 0.13), 0.037, 0.0055),
             cylinder("clay", (-0.36, 0, 0.13), 0.052, 0.085),
             cylinder("clay", (-0.36, 0.075, 0.13), 0.058, 0.022),
             box("red", (-0.17, 0, 0.07), (0.04, 0.004, 0.21)),
             box("paper", (-0.168, 0.004, 0.072), (0.036, 0.024, 0.206)),
             box("red", (-0.17, 0.024, 0.07), (0.04, 0.028, 0.21))]
    for turn in np.linspace(-1.6, 1.6, 60):
        parts.append({"material": "china", "radius": 0.006,
                      "position": [0.21 + 0.028 * np.cos(turn), 0.05 + 0.03 * np.sin(turn), 0.13]})
    for _ in range(16):
        length = dice.uniform(0.07, 0.15)
        axis = np.array([dice.gauss(0, 0.33), 1, dice.uniform(-0.2, 0.35)])
        axis /= np.linalg.norm(axis)
        parts.append({"material": "leaf", "axis": list(axis), "scale": [0.011, length, 0.002],
                      "rotation_deg": [0, dice.uniform(-20, 80), 0],
                      "position": list((-0.36, 0.08, 0.13) + axis * length)})
    return parts


def lights(dice: random.Random) -> list[Keys]:
    """Many small lights make the soft shadows of a lamp, and of the sky."""
    lamp: list[Keys] = [{"position": [dice.gauss(mean, 0.07) for mean in (0.95, 0.45, 0.6)],
                         "color": [1, 0.62, 0.3], "intensity": 0.03} for _ in range(24)]
    sky: list[Keys] = [{"position": [dice.uniform(-1.2, 1), dice.uniform(0.5, 1.6), -0.7],
                        "color": [0.6, 0.75, 1], "intensity": 0.04} for _ in range(40)]
    return lamp + sky


def render(name: str, scene: Keys) -> None:
    camera = {"position": list(EYE), "look_at": list(AIM),
              "field_of_view_deg": np.degrees(2 * np.arctan(18 / FOCAL_LENGTH_MM))}
    view: Keys = {"camera": camera, "objects": window() + things(random.Random(4))}
    shot = {"resolution": [WIDTH, HEIGHT], "output": {"jpeg_quality": 90}, "scene": view | scene}
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
        print(json.dumps(shot), file=file, flush=True)
        subprocess.run([ROOT / "build/rainshot", "preview", file.name, "-o",
                        ROOT / "assets" / name], check=True)


def pixel_of(x: float, y: float) -> list[float]:
    ahead = (AIM - EYE) / np.linalg.norm(AIM - EYE)
    right = np.cross(ahead, (0, 1, 0))
    right /= np.linalg.norm(right)
    ray = (x, y, 0) - EYE
    scale = WIDTH * FOCAL_LENGTH_MM / 36 / (ray @ ahead)
    return [round(WIDTH / 2 + scale * (ray @ right), 1),
            round(HEIGHT / 2 - scale * (ray @ np.cross(right, ahead)), 1)]


if __name__ == "__main__":
    render("room.jpg", {
        "ambient": [0.07, 0.06, 0.055], "lights": lights(random.Random(1)),
        "sky": {"image": str(ROOT / "assets/street.exr"), "rotation_deg": 28},
        "materials": [{"name": name, "color": colour, "specular": [0.08] * 3}
                      for name, colour in COLOURS.items()]})
    render("room-glass.png", {
        "ambient": [0, 0, 0], "sky": {"color": [1, 1, 1]}, "shading": "display",
        "materials": [{"name": name} for name in COLOURS]})
    print("corners:", [pixel_of(LEFT, TOP), pixel_of(RIGHT, TOP), pixel_of(RIGHT, BOTTOM),
                       pixel_of(LEFT, BOTTOM)])
