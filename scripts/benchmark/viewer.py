"""Rows on the live window, from its own --stats."""

import json
import time
from collections.abc import Iterator
from statistics import median

from .measure import Program, in_turns
from .paths import DEFAULT_SHOT, WORK
from .screen import viewing
from .table import Row

F_STOPS = (2, 2.8, 4, 5.6, 8)


def viewer(rainshot: Program) -> Iterator[Row]:
    shot, stats = WORK / "viewed.yaml", WORK / "viewed.json"
    text = DEFAULT_SHOT.read_text()
    shot.write_text(text)
    with viewing(rainshot.path, shot, "--stats", stats) as screen:
        for f_stop in F_STOPS:
            edited = WORK / "edited.yaml"
            edited.write_text(text.replace("f_stop: 3.5", f"f_stop: {f_stop}"))
            edited.replace(shot)
            # Asking the window how it is getting on would slow it.
            time.sleep(2)
        edited.write_text(text)
        edited.replace(shot)
        time.sleep(2)
        screen.press("space")
        time.sleep(12)
        screen.quit()
    report = json.loads(stats.read_text())
    yield Row("`view` plays the default shot at 1280x720", report["played_fps"], "fps",
              at_least=23.9, detail=f"{report['played_frames']} frames of a 24 fps shot")

    [cold] = in_turns(lambda: rainshot("preview", DEFAULT_SHOT, "-o", WORK / "cold.png"))
    cold_ms = 1000 * cold.wall_s
    change_ms = median(report["change_ms"])
    yield Row("time from a new f-stop to its draft in `view`, over that of a cold `preview`",
              change_ms / cold_ms, "times", at_most=0.2,
              detail=f"a median of {change_ms:.0f} ms against {cold_ms:.0f} ms; the slowest took "
                     f"{max(report['change_ms']):.0f} ms")
