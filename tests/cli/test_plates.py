"""Movies and sequences as backgrounds."""

import subprocess
from pathlib import Path

import numpy as np
import OpenImageIO as oiio

from case import Case, files_in, pixels, probe, write_picture

DRY = """\
camera: {focus_mm: inf}
pane: {thickness_mm: 0}
rain: {rate_mm_per_hour: 0}
"""


class Plates(Case):
    def setUp(self):
        super().setUp()
        self.plates = np.random.RandomState(2).randint(0, 256, (4, 18, 32, 3))
        for index, plate in enumerate(self.plates):
            write_picture(f"in/f.{1001 + index}.png", plate)
        subprocess.run("ffmpeg -v error -framerate 25 -start_number 1001 -i in/f.%04d.png "
                       "-c:v qtrle in.mov".split(), check=True)
        Path("movie.yaml").write_text(DRY + "background: {image: in.mov, first_frame: 1001}\n")
        Path("sequence.yaml").write_text(DRY + "background: {image: in/f.####.png}\n")

    def test_a_dry_pane_returns_each_frame_of_the_plate_under_its_number(self):
        for shot in ("movie", "sequence"):
            self.succeed(f"render {shot}.yaml -o {shot}/f.####.png")
            self.assertEqual(files_in(shot), files_in("in"))
            for name, plate in zip(files_in(shot), self.plates):
                np.testing.assert_array_equal(pixels(f"{shot}/{name}", oiio.UINT8), plate)

    def test_a_shot_takes_from_a_movie_only_what_it_does_not_give(self):
        for keys, expected in [("seed=1", (32, "25/1", "4")), ("fps=50", (32, "50/1", "8")),
                               ("resolution=[64,36]", (64, "25/1", "4"))]:
            self.succeed(f"render movie.yaml -o out.mp4 --set {keys}")
            stream = probe("out.mp4")
            self.assertEqual((stream["width"], stream["r_frame_rate"], stream["nb_read_frames"]),
                             expected)

    def test_a_wet_frame_is_the_same_from_any_start(self):
        wet = "render shot.yaml --set background.image=in.mov --set rain.pre_roll_s=1"
        self.succeed(f"{wet} -o all/#.exr")
        self.succeed(f"{wet} -o one/#.exr --frames 3 --threads 1")
        self.assert_same_pixels("all/3.exr", "one/3.exr")

    def test_running_out_is_refused_before_rendering_unless_held(self):
        command = "render movie.yaml --frames 1003-1006 -o f.####.png"
        self.assertIn("and not 1005-1006", self.refuse(command))
        self.succeed(f"{command} --set background.run_out=hold")
        self.assert_same_pixels("f.1006.png", "in/f.1004.png")

    def test_a_sequence_is_not_overwritten(self):
        self.assertIn("f.1001.png", self.refuse("render sequence.yaml -o in/f.####.png"))

    def test_a_url_is_only_a_file_name(self):
        self.assertIn("there is no file",
                      self.refuse("render movie.yaml --set background.image=file:in.mov"))
