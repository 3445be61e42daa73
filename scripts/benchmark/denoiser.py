"""Open Image Denoise, which Blender's own builds apply to Cycles' renders, and Debian's lacks."""

import ctypes
import shutil
import time
from pathlib import Path

import numpy as np

from .measure import run
from .paths import WORK
from .pictures import read, write

PREFIX = WORK / "denoiser"
LIBRARY = PREFIX / "lib" / "libOpenImageDenoise.so.2"
CPU_DEVICE, FLOAT3 = 1, 3


def available() -> bool:
    return LIBRARY.exists() or shutil.which("micromamba") is not None


def denoise(file: Path) -> float:
    """Replaces a picture, going by its colour alone. Returns the CPU seconds that that took."""
    if not LIBRARY.exists():
        run("micromamba", "create", "--yes", "--prefix", PREFIX, "--override-channels",
            "--channel", "conda-forge", "openimagedenoise")
    oidn, handle, size = ctypes.CDLL(str(LIBRARY)), ctypes.c_void_p, ctypes.c_size_t
    oidn.oidnNewDevice.restype = oidn.oidnNewFilter.restype = handle
    noisy = np.ascontiguousarray(read(file))
    clean = np.zeros_like(noisy)
    height, width, _ = noisy.shape

    before = time.process_time()
    device = handle(oidn.oidnNewDevice(CPU_DEVICE))
    oidn.oidnCommitDevice(device)
    job = handle(oidn.oidnNewFilter(device, b"RT"))
    for name, image in ((b"color", noisy), (b"output", clean)):
        oidn.oidnSetSharedFilterImage(job, name, handle(image.ctypes.data), FLOAT3,
                                      *map(size, (width, height, 0, 0, 0)))
    oidn.oidnSetFilterBool(job, b"hdr", ctypes.c_bool(True))
    oidn.oidnCommitFilter(job)
    oidn.oidnExecuteFilter(job)
    seconds = time.process_time() - before

    if oidn.oidnGetDeviceError(device, None):
        raise SystemExit(f"{file}: the denoiser failed")
    oidn.oidnReleaseFilter(job)
    oidn.oidnReleaseDevice(device)
    write(file, clean)
    return seconds
