"""The viewer on a virtual display of its own, worked by xdotool."""

import contextlib
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

# The window's own size, so that places on the screen are places in it.
SIZE = "1620x786"
PATIENCE_S = 60


def wait_until(condition: Callable[[], object], complaint: Callable[[], str]) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(complaint())
        time.sleep(0.1)


class Screen:
    def __init__(self, viewer: subprocess.Popen[str], environment: dict[str, str]) -> None:
        self.viewer = viewer
        self.environment = environment

    def xdotool(self, *words: str | int) -> str:
        return subprocess.run(["xdotool", *map(str, words)], env=self.environment,
                              capture_output=True, text=True).stdout

    def title(self) -> str:
        return self.xdotool("search", "--name", " - rainshot$", "getwindowname")

    def await_title(self, part: str) -> None:
        wait_until(lambda: part in self.title(), lambda: f"no {part!r} in {self.title()!r}")

    def press(self, *keys: str) -> None:
        self.xdotool("key", *keys)

    def click(self, x: int, y: int) -> None:
        self.xdotool("mousemove", x, y, "sleep", "0.2", "click", 1, "sleep", "0.2")

    def photograph(self, file: str | Path) -> None:
        subprocess.run(["ffmpeg", "-v", "error", "-y", "-f", "x11grab", "-draw_mouse", "0", "-i",
                        self.environment["DISPLAY"], "-frames:v", "1", file], check=True)

    def quit(self) -> str:
        """Returns what the viewer printed."""
        self.press("Escape")
        output, _ = self.viewer.communicate(timeout=PATIENCE_S)
        if self.viewer.returncode != 0:
            raise subprocess.CalledProcessError(self.viewer.returncode, self.viewer.args)
        return output


@contextlib.contextmanager
def started(command: list[str | Path],
            environment: dict[str, str] | None = None) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def viewing(rainshot: str | Path, *arguments: str | Path) -> Iterator[Screen]:
    """Runs `rainshot view`, and waits for its first picture to settle."""
    # With -displayfd the server finds a free display, and names it once it is ready.
    with started(["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{SIZE}x24"]) as server:
        assert server.stdout
        environment = os.environ | {"DISPLAY": f":{int(server.stdout.readline())}"}
        with started([rainshot, "view", *arguments], environment) as viewer:
            screen = Screen(viewer, environment)
            screen.await_title("- final -")
            screen.xdotool("search", "--name", " - rainshot$", "windowfocus", "--sync")
            yield screen
