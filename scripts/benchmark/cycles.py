"""Runs Blender Cycles on a frozen-drop shot."""

from pathlib import Path

from .measure import run

SCENE_SCRIPT = Path(__file__).with_name("cycles_scene.py")


def render(shot: Path, picture: Path, samples: int) -> float:
    """Returns the CPU seconds of the render alone, without start-up or building the scene."""
    output = run("blender", "--background", "--factory-startup", "--python-exit-code", "1",
                 "--python", SCENE_SCRIPT, "--", shot, picture, str(samples))
    return float(output.partition("cycles_cpu_s")[2].split()[0])
