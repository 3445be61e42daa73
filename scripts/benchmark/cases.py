"""The kinds of work that the benchmark times."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from .paths import DEFAULT_SHOT, ROOT

# `street`, `room` and `scene` are the shot's own, and `any` is the group's choice.
Background = Literal["street", "room", "scene", "any", "day", "night", "8k", "photograph",
                     "movie"]


@dataclass(frozen=True)
class Case:
    # Each is a --set, in which LAST stands for the last frame. Grain is off unless they turn it
    # on, since it slows the encoder that we are measured against.
    settings: tuple[str, ...] = ()
    background: Background = "any"
    command: Literal["render", "preview", "encode"] = "render"
    # The extension of the output, or for `encode` of the input.
    format: str = "mp4"
    codec: str = "h264"
    shot: Path = DEFAULT_SHOT
    # Slow work is given this many times fewer frames.
    slowness: int = 1


PRESETS = ("drizzle", "steady", "downpour", "fogged", "train", "skylight", "wet")
F_STOPS = {"movie-f1.4": 1.4, "movie-plate": 3.5, "movie-f16": 16}
PASSES = "water, dry, bloom, sharp, mask, id, normal, height, motion, stmap"
ROOM = ROOT / "shots" / "room.yaml"
WHOLE = "[[508, 43], [1465, -159], [1474, 848], [502, 780]]"
SHIFTED = "[[468, 53], [1425, -149], [1434, 858], [462, 790]]"
QUARTER = "[[917, 430], [1470, 370], [1474, 848], [917, 809]]"

CASES = {
    "window": Case(background="street"),
    "grain": Case(("camera.grain=0.7",), background="street"),
    **{preset: Case((f"preset={preset}",)) for preset in PRESETS},
    **{f"{preset}-loop": Case((f"preset={preset}", "loop=true")) for preset in PRESETS},
    "jpeg-plate": Case(background="photograph"),
    "night": Case(background="night"),
    "8k": Case(background="8k"),
    **{name: Case((f"camera.f_stop={f_stop}",), background="movie", slowness=2)
       for name, f_stop in F_STOPS.items()},
    "focus-pull": Case(("camera.focus_mm={1: 310, LAST: inf}",), slowness=2),
    "square": Case(("camera.yaw_deg=0", "camera.pitch_deg=0", "camera.roll_deg=0")),
    "oblique": Case(("camera.yaw_deg=35",)),
    "orbit": Case(("camera.yaw_deg={1: 20, LAST: 40}",), slowness=2),
    "push-in": Case(("camera.distance_mm={1: 310, LAST: 220}",), slowness=2),
    "pan": Case(("background.pan_deg={1: 0, LAST: 30}",), slowness=2),
    "macro": Case(("camera={focal_length_mm: 100, sensor_width_mm: 24, f_stop: 8, "
                   "distance_mm: 120, focus_mm: 110}",), slowness=4),
    "fog": Case(("fog.amount=0.7",)),
    "passes": Case((f"passes=[{PASSES}]", "camera.bloom=0.1"), format="exr", slowness=16),
    "3d": Case(background="scene", shot=ROOT / "shots" / "night-street.yaml", slowness=2),
    "storm": Case(shot=ROOT / "shots" / "storm.yaml", slowness=2),
    "windscreen": Case(shot=ROOT / "shots" / "windscreen.yaml", background="movie", slowness=2),
    "room": Case(background="room", shot=ROOM),
    "room-quarter": Case(("window={matte: '', width_mm: 230, corners: " + QUARTER + "}",),
                         background="room", shot=ROOM),
    "room-tracked": Case((f"window.corners={{1: {WHOLE}, LAST: {SHIFTED}}}",), background="room",
                         shot=ROOM, slowness=2),
    "hevc": Case(codec="hevc", slowness=4),
    "prores-hq": Case(format="mov", codec="prores_hq", slowness=4),
    "prores-4444": Case(format="mov", codec="prores_4444", slowness=4),
    **{still: Case(format=still, slowness=4) for still in ("exr", "png", "jpg", "tif", "csv")},
    "encode-png": Case(command="encode", format="png", slowness=2),
    "encode-exr": Case(command="encode", format="exr", slowness=2),
    "preview": Case(command="preview", format="png"),
}
