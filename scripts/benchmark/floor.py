"""What a job's codecs cost alone: decoding its inputs, and encoding its outputs."""

import time
from pathlib import Path

import OpenImageIO as oiio

from . import ffmpeg
from .jobs import Job
from .measure import Cost, Word, cost_of

# As lib/media writes them.
STILL_SETTINGS: dict[str, dict[str, str | int]] = {
    "exr": {"compression": "zip:1"},
    "png": {"compression": "rle", "png:filter": 32},
    "jpg": {"compression": "jpeg:92"},
    "tif": {"compression": "lzw"},
}


def without_start_up(command: list[Word]) -> float:
    return max(0, cost_of(*command).cpu_s - cost_of("ffmpeg", "-version").cpu_s)


def decoding_s(file: Path) -> float:
    if file.suffix == ".mp4":
        return without_start_up(ffmpeg.decoding(file))
    started = time.process_time()
    oiio.ImageInput.open(str(file)).read_image(oiio.UNKNOWN)
    return time.process_time() - started


def encoding_s(still: Path) -> float:
    picture = oiio.ImageInput.open(str(still))
    spec = picture.spec()
    pixels = picture.read_image(spec.format)
    for name, value in STILL_SETTINGS[still.suffix[1:]].items():
        spec.attribute(name, value)
    copy = str(still.with_stem("copy"))
    started = time.process_time()
    output = oiio.ImageOutput.create(copy)
    if not (output.open(copy, spec) and output.write_image(pixels) and output.close()):
        raise SystemExit(output.geterror())
    return time.process_time() - started


def codecs_alone(job: Job) -> Cost:
    """Only CPU time is measured. The job must have run."""
    # Sharing out one picture costs CPU that a floor should not have.
    oiio.attribute("threads", 1)
    oiio.attribute("exr_threads", -1)
    seconds = sum(map(decoding_s, job.inputs()))
    if job.movie:
        codec = job.case.codec
        seconds += without_start_up(ffmpeg.encoding(ffmpeg.raw_frames(job.movie, codec), codec))
    elif job.case.format in STILL_SETTINGS:
        seconds += sum(map(encoding_s, job.still_files()))
    return Cost(wall_s=0, cpu_s=seconds)
