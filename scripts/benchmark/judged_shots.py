"""The frozen-drop shots that Cycles judges, each with its high-sample reference."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import yaml

from . import cycles
from .daylight import daylight
from .frozen_drops import drop_table
from .paths import WORK
from .pictures import write

Camera = dict[str, float | list[float]]


@dataclass(frozen=True)
class Recipe:
    resolution: tuple[int, int]
    camera: Camera
    pane_mm: tuple[float, float]
    drops: int
    reference_samples: int


CLOSE_CAMERA: Camera = {"f_stop": 16, "distance_mm": 80}
OBLIQUE_CAMERA: Camera = {"f_stop": 16, "distance_mm": 100, "focus_mm": 98, "aim_mm": [-10, 0],
                          "yaw_deg": 35, "pitch_deg": 8, "roll_deg": 5}
MACRO_CAMERA: Camera = {"focal_length_mm": 100, "sensor_width_mm": 12, "f_stop": 8,
                        "distance_mm": 120, "focus_mm": 110}
RECIPES = {
    "close": Recipe((640, 360), CLOSE_CAMERA, (62, 36), 667, 2048),
    "defocused": Recipe((640, 360), CLOSE_CAMERA | {"focus_mm": 110}, (62, 36), 667, 1024),
    "hd": Recipe((1920, 1080), {"f_stop": 8, "distance_mm": 200}, (150, 86), 3657, 640),
    "oblique": Recipe((640, 360), OBLIQUE_CAMERA, (110, 64), 1482, 768),
    "macro": Recipe((640, 360), MACRO_CAMERA, (13, 7), 7, 768),
}


class JudgedShots(Protocol):
    def shot(self, name: str) -> Path: ...

    def reference(self, name: str) -> Path: ...


@dataclass(frozen=True)
class SuppliedShots:
    folder: Path

    def shot(self, name: str) -> Path:
        return self.folder / f"{name}.yaml"

    def reference(self, name: str) -> Path:
        return self.folder / f"{name}.exr"


class GeneratedShots:
    folder = WORK / "shots"
    background = folder / "daylight.hdr"

    def shot(self, name: str) -> Path:
        recipe, shot = RECIPES[name], self.folder / f"{name}.yaml"
        self.folder.mkdir(parents=True, exist_ok=True)
        write(self.background, daylight())
        shot.with_suffix(".csv").write_text(drop_table(recipe.pane_mm, recipe.drops))
        lens: Camera = {"focal_length_mm": 50.0, "sensor_width_mm": 36.0}
        shot.write_text(yaml.safe_dump({
            "resolution": list(recipe.resolution),
            "frames": 1,
            "camera": lens | recipe.camera,
            "background": {"image": self.background.name, "projection": "equirect"},
            "pane": {"thickness_mm": 4},
            "room": {"color": [0, 0, 0]},
            "drops": {"file": f"{name}.csv", "frozen": True},
        }))
        return shot

    def reference(self, name: str) -> Path:
        """Named after all that goes into it, so that a stale one is never used."""
        shot, samples = self.shot(name), RECIPES[name].reference_samples
        inputs = [shot, shot.with_suffix(".csv"), self.background, cycles.SCENE_SCRIPT]
        digest = hashlib.sha256(b"".join(file.read_bytes() for file in inputs)).hexdigest()
        reference = self.folder / f"{name}.{samples}.{digest[:12]}.exr"
        if not reference.exists():
            unfinished = self.folder / "unfinished.exr"
            cycles.render(shot, unfinished, samples)
            unfinished.rename(reference)
        return reference
