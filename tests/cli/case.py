"""A test case that runs rainshot in a folder of its own, which holds a tiny shot."""

import contextlib
import csv
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
import OpenImageIO as oiio

ROOT = Path(__file__).resolve().parents[2]
RAINSHOT = os.path.abspath(os.environ["RAINSHOT"])
WIDTH, HEIGHT = 64, 36
SHOT = f"""\
resolution: [{WIDTH}, {HEIGHT}]
frames: 1-4
camera: {{distance_mm: 80}}
background: {{image: plate.png}}
rain: {{pre_roll_s: 2}}
"""


def write_picture(path, values):
    Path(path).parent.mkdir(exist_ok=True)
    picture = oiio.ImageBuf(np.ascontiguousarray(values, np.uint8))
    assert picture.write(path), picture.geterror()


def pixels(path, kind=oiio.FLOAT):
    picture = oiio.ImageInput.open(path)
    assert picture, oiio.geterror()
    return picture.read_image(kind)


def spec(path):
    return oiio.ImageInput.open(path).spec()


def recorded_shot(path):
    pieces = {item.name: item.value for item in spec(path).extra_attribs
              if item.name.startswith("rainshot:shot:")}
    return "".join(pieces[name] for name in sorted(pieces))


def drops(path):
    with open(path) as table:
        return list(csv.DictReader(table))


def drops_on_pane(path):
    """Without the columns that say where the camera sees them."""
    return [{key: cell for key, cell in row.items() if not key.endswith("_px")}
            for row in drops(path)]


def probe(movie):
    report = subprocess.check_output(
        ["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", movie])
    (stream,) = json.loads(report)["streams"]
    return stream


def files_in(folder):
    """Hidden ones too."""
    return sorted(str(path.relative_to(folder))
                  for path in Path(folder).rglob("*") if path.is_file())


def contents(folder):
    return {name: Path(folder, name).read_bytes() for name in files_in(folder)}


class Case(unittest.TestCase):
    def setUp(self):
        self.enterContext(contextlib.chdir(self.enterContext(tempfile.TemporaryDirectory())))
        Path("shot.yaml").write_text(SHOT)
        write_picture("plate.png", np.random.RandomState(1).randint(0, 256, (HEIGHT, WIDTH, 3)))

    def launch(self, words, paths):
        return subprocess.run([RAINSHOT, *words.split(), *paths], capture_output=True, text=True)

    def succeed(self, words, *paths):
        """`words` is split at spaces; `paths` follow it whole."""
        result = self.launch(words, paths)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def refuse(self, words):
        """Expects an orderly failure that leaves and changes no file, and returns its message."""
        before = contents(".")
        result = self.launch(words, [])
        self.assertGreater(result.returncode, 0, result.stderr)
        self.assertEqual(result.stdout, "")
        self.assertEqual(files_in("."), list(before))
        self.assertEqual([name for name, data in contents(".").items() if data != before[name]], [])
        return result.stderr

    def assert_same_pixels(self, first, second):
        np.testing.assert_array_equal(pixels(first), pixels(second))

    def assert_other_pixels(self, first, second):
        self.assertFalse(np.array_equal(pixels(first), pixels(second)), f"{first} is {second}")
