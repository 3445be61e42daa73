"""The ffmpeg commands that do what rainshot does to movies, at the same settings."""

from pathlib import Path

from .measure import Word, run
from .paths import WORK

FFMPEG = ("ffmpeg", "-v", "error", "-y")
TO_BT709 = "scale=out_color_matrix=bt709"

# For each `output.codec`, its pixels and its encoder.
CODECS = {
    "h264": ("yuv420p", "libx264 -preset veryfast -crf 18"),
    "hevc": ("yuv420p10le", "libx265 -preset veryfast -crf 18 -x265-params log-level=none"),
    "prores_hq": ("yuv422p10le", "prores_ks -profile:v hq -q:v 4"),
    "prores_4444": ("yuva444p10le", "prores_ks -profile:v 4444 -q:v 4"),
}


def encoder_options(codec: str) -> list[str]:
    pixels, encoder = CODECS[codec]
    return ["-pix_fmt", pixels, "-c:v", *encoder.split()]


def encoding(source: Path, codec: str = "h264", *options: str) -> list[Word]:
    return [*FFMPEG, "-i", source, *options, *encoder_options(codec), WORK / "ffmpeg.mov"]


def encoding_stills(pattern: Path) -> list[Word]:
    curve = ("-apply_trc", "iec61966_2_1") if pattern.suffix == ".exr" else ()
    return [*FFMPEG, *curve, "-framerate", "24", "-i", pattern, "-vf", TO_BT709,
            *encoder_options("h264"), WORK / "ffmpeg.mov"]


def decoding(movie: Path) -> list[Word]:
    return [*FFMPEG, "-i", movie, "-f", "null", "-"]


def raw_frames(movie: Path, codec: str) -> Path:
    """Decodes a movie once, beside it, so that an encoder can be timed alone."""
    raw = movie.with_suffix(".nut")
    if not raw.exists():
        run(*FFMPEG, "-i", movie, "-pix_fmt", CODECS[codec][0], "-c:v", "rawvideo", raw)
    return raw
