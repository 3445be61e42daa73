"""The movies among the outside data, each of a kind that readers get wrong."""

import os
import subprocess
import unittest
from pathlib import Path

import numpy as np
import OpenImageIO as oiio

from case import Case, files_in, pixels, probe, spec

INPUTS = Path(os.environ.get("RAINSHOT_SHARED_DATA", "missing"), "inputs")


@unittest.skipUnless(INPUTS.is_dir(), "there is no folder of outside data")
class OutsideMovies(Case):
    def use(self, name):
        Path("shot.yaml").write_text(
            "camera: {focus_mm: inf}\npane: {thickness_mm: 0}\nrain: {rate_mm_per_hour: 0}\n"
            f"background: {{image: '{INPUTS / name}'}}\n")

    def test_frames_are_all_there_and_the_same_from_a_later_start(self):
        for name, count, rate in [
                ("two-edits.mov", 24, "24/1"), ("leading-pictures.mp4", 38, "24/1"),
                ("rate-5994.mkv", 120, "60000/1001"), ("animated.png", 50, "25/1"),
                ("animated.gif", 50, "25/1"), ("reserved-tags.mp4", 50, "25/1"),
                ("b-frames.avi", 50, "25/1"), ("intra-refresh.mp4", 48, "24/1"),
                ("hidden-frames.webm", 48, "24/1")]:
            with self.subTest(name):
                self.use(name)
                self.succeed(f"render shot.yaml -o {name}/all/###.png")
                self.assertEqual(len(files_in(f"{name}/all")), count)
                for start in (14, 20):
                    self.succeed(f"render shot.yaml -o {name}/{start}/###.png "
                                 f"--frames {start}-{start + 4}")
                    for frame in files_in(f"{name}/{start}"):
                        self.assert_same_pixels(f"{name}/all/{frame}", f"{name}/{start}/{frame}")
                self.succeed("render shot.yaml -o out.mp4 --frames 1-3")
                self.assertEqual(probe("out.mp4")["r_frame_rate"], rate)

    def test_a_cut_and_dolby_vision_are_refused(self):
        for name, reason in [("cut-short.mxf", "cut short"), ("dolby-5.mkv", "Dolby Vision")]:
            self.use(name)
            self.assertIn(reason, self.refuse("render shot.yaml -o f.#.png"))

    def test_limited_rgb_is_expanded(self):
        self.use("limited-rgb.mov")
        self.succeed("render shot.yaml -o f.#.png")
        codes = np.frombuffer(subprocess.check_output(
            ["ffmpeg", "-v", "error", "-i", INPUTS / "limited-rgb.mov", "-frames:v", "1",
             "-vf", "extractplanes=g", "-f", "rawvideo", "-"]), "<u2")
        expanded = np.clip((codes / 4 - 16) / 219, 0, 1) * 255
        np.testing.assert_allclose(pixels("f.1.png", oiio.UINT8)[..., 1].ravel(), expanded,
                                   atol=1.5)

    def test_the_timecode_reaches_each_exr(self):
        self.use("timecode.mov")
        self.succeed("render shot.yaml -o f.#.exr")
        self.assertEqual(spec("f.3.exr").getattribute("smpte:TimeCode")[0], 0x03000508)

    def test_an_avif_is_a_still(self):
        self.use("still.avif")
        self.succeed("render shot.yaml -o f.#.png --frames 9 --set resolution=64x36")
        self.assertGreater(pixels("f.9.png").std(), 0)
