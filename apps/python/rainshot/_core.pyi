from typing import Any

import numpy.typing as npt

version: str
drop_headings: list[str]
kind_names: list[str]


class Error(ValueError):
    ...


class Array:
    ...


class Session:
    def __init__(self, file: bytes | None, text: str, overrides: list[str],
                 background: npt.NDArray[Any] | None, passes: list[str], quality: str,
                 threads: int | None, data_folder: bytes, /) -> None:
        ...

    def frames(self) -> list[int]:
        ...

    def render(self, number: int, linear: bool, /) -> tuple[Array, dict[str, Array], Array, Array]:
        ...
