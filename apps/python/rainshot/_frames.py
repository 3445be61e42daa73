"""Turns Python's values into the pipeline's, and its frames into arrays."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt

from . import _core

Shot: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]
Pixels: TypeAlias = npt.NDArray[Any]


@dataclass(frozen=True)
class Frame:
    number: int
    image: Pixels
    """Height x width x 3: uint8 is sRGB, and a float is linear light."""
    passes: dict[str, npt.NDArray[np.float32]]
    """Height x width, and x channels for a pass that has several."""
    drops: npt.NDArray[np.void]
    """A structured array with the drop table's columns."""


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, (np.ndarray, np.generic)):
        return _plain(value.tolist())
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple, range)):
        return [_plain(item) for item in value]
    return value


def _table(numbers: _core.Array, kinds: _core.Array) -> npt.NDArray[np.void]:
    *headings, kind = _core.drop_headings
    names = np.array(_core.kind_names)[np.asarray(kinds)]
    table = np.empty(len(names), [*((name, np.uint32 if name == "id" else np.float64)
                                    for name in headings), (kind, names.dtype)])
    for name, column in zip(headings, np.asarray(numbers).reshape(-1, len(headings)).T):
        table[name] = column
    table[kind] = names
    return table


class _OpenShot:
    def __init__(self, shot: Shot, background: Pixels | None, passes: Iterable[str],
                 threads: int | None, seed: int | None, quality: str, linear: bool) -> None:
        if threads is not None and threads < 1:
            raise _core.Error(f"threads must be 1 or more, not {threads}")
        overrides = [] if seed is None else [f"seed={int(seed)}"]
        self.dtype: np.dtype[Any] = np.dtype(np.float32 if linear else np.uint8)
        if background is not None:
            background = np.asarray(background)
            if background.ndim != 3 or background.shape[2] != 3 or background.size == 0:
                raise _core.Error(f"background must be height x width x 3, not {background.shape}")
            if background.dtype.kind == "f":
                self.dtype = background.dtype
                background = background.astype(np.float32, copy=False)
            elif background.dtype != np.uint8:
                raise _core.Error(f"background must be uint8 or a float, not {background.dtype}")
            overrides.append(f"resolution=[{background.shape[1]}, {background.shape[0]}]")
        # JSON is YAML too, and keeps text as text.
        file, text = ((None, json.dumps(_plain(shot), indent=1, ensure_ascii=False))
                      if isinstance(shot, Mapping) else (os.fsencode(shot), ""))
        self.session = _core.Session(file, text, overrides, background,
                                     [passes] if isinstance(passes, str) else list(passes),
                                     quality, threads, os.fsencode(os.path.dirname(__file__)))

    def render(self, number: int) -> Frame:
        image, passes, numbers, kinds = self.session.render(number, self.dtype.kind == "f")
        return Frame(number, np.asarray(image).astype(self.dtype, copy=False),
                     {name: np.asarray(values) for name, values in passes.items()},
                     _table(numbers, kinds))


def render(shot: Shot, background: Pixels | None = None, passes: Iterable[str] = (),
           threads: int | None = None, *, frame: int | None = None, seed: int | None = None,
           quality: str = "final", linear: bool = False) -> Frame:
    """Renders one frame, by default the shot's first.

    The image has the type and size of `background`, which replaces the shot's own. `linear` asks
    for floats in any case. `seed` overrides the shot's. `threads` defaults to every core.
    """
    opened = _OpenShot(shot, background, passes, threads, seed, quality, linear)
    return opened.render(opened.session.frames()[0] if frame is None else frame)


def frames(shot: Shot, background: Pixels | None = None, passes: Iterable[str] = (),
           threads: int | None = None, *, seed: int | None = None, quality: str = "final",
           linear: bool = False) -> Iterator[Frame]:
    """Renders each of the shot's frames as it is asked for. The arguments are those of `render`."""
    opened = _OpenShot(shot, background, passes, threads, seed, quality, linear)
    return map(opened.render, opened.session.frames())
