"""Rows on the 3D scene tracer, all at 1920x1080 and one ray a pixel."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from . import povray
from .measure import Cost, Program, Word, cost_of, in_turns
from .paths import ROOT, WORK
from .table import Row

CHESS = ROOT / "shots" / "chess.yaml"
SAMPLING = ("--set", "resolution=1920x1080", "--set", "render.samples=1")

# The originals' CPU seconds on one thread of an AMD EPYC, and how many times less ours should be.
# That of `mirror` is scaled up from 128x72.
ORIGINALS = {
    "minirt/sphere.rt": (0.34, 2), "minirt/cones.rt": (0.85, 2), "minirt/complex.rt": (1.15, 2),
    "minirt/spheres.rt": (1.36, 2), "minirt/room.rt": (11.4, 2),
    "course/sphere-and-plane.json": (0.38, 2), "course/sphere-packing.json": (0.71, 2),
    "course/inside-a-sphere.json": (7.7, 2), "course/mirror.json": (1150, 500),
}


def preview(rainshot: Program, shot: Path, *more: Word) -> Callable[[], Cost]:
    return lambda: rainshot("preview", shot, *SAMPLING, *more, "-o", WORK / f"{shot.stem}.png")


def against_originals(rainshot: Program, folder: Path) -> Iterator[Row]:
    for name, (theirs, target) in ORIGINALS.items():
        [cost] = in_turns(preview(rainshot, folder / name, "--set", "scene.rt_anchor=base"))
        ours = cost.parts_s["tracing"]
        yield Row(f"CPU of the original over that of tracing `{name}`", theirs / ours, "times",
                  at_least=target, detail=f"{theirs:g} s against {ours:.3f} s")


def against_povray(rainshot: Program) -> Row:
    scene = WORK / "chess.pov"
    scene.write_text(povray.scene_of(CHESS))
    command = ("povray", f"+I{scene}", f"+O{WORK / 'chess.pov.png'}",
               "+W1920", "+H1080", "-A", "-D")
    ours, theirs = (cost.cpu_s
                    for cost in in_turns(preview(rainshot, CHESS), lambda: cost_of(*command)))
    return Row("CPU of POV-Ray over ours on the chess shot, whole process", theirs / ours, "times",
               at_least=2, detail=f"{theirs:.2f} s against {ours:.2f} s")


def write_rippled_ball(file: Path, rings: int, segments: int) -> None:
    """A binary STL with two triangles to each ring and segment."""
    down, around = np.meshgrid(np.linspace(0, np.pi, rings + 1),
                               np.linspace(0, 2 * np.pi, segments + 1), indexing="ij")
    radius = 1 + 0.05 * np.sin(24 * down) * np.sin(24 * around)
    grid = radius[..., None] * np.stack(
        [np.sin(down) * np.sin(around), np.cos(down), np.sin(down) * np.cos(around)], axis=-1)
    a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
    faces = np.zeros(2 * rings * segments, [("normal", "<f4", 3), ("corners", "<f4", 9),
                                            ("spare", "<u2")])
    faces["corners"] = np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 9)
    file.write_bytes(bytes(80) + len(faces).to_bytes(4, "little") + faces.tobytes())


def large_mesh(rainshot: Program) -> Row:
    write_rippled_ball(WORK / "ball.stl", 500, 1000)
    shot = WORK / "ball.yaml"
    shot.write_text("scene: {lights: [{position: [3, 4, 5], intensity: 40}],\n"
                    "        objects: [{shape: mesh, file: ball.stl}]}\n")
    [cost] = in_turns(preview(rainshot, shot))
    return Row("CPU to load and render a million triangles", cost.cpu_s, "s", at_most=10,
               detail=f"{cost.parts_s['tracing']:.2f} s of it tracing")


def scenes(rainshot: Program, originals: Path | None) -> Iterator[Row]:
    if originals:
        yield from against_originals(rainshot, originals)
    yield against_povray(rainshot)
    yield large_mesh(rainshot)
