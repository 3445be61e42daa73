import subprocess
from pathlib import Path

import numpy as np

from case import Case, probe, write_picture


def write_greys(numbers):
    for number in numbers:
        write_picture(f"frames/f.{number}.png", np.full((16, 16, 3), 20 * number))


class Encode(Case):
    def test_a_folder_plays_in_order_of_number_not_of_name(self):
        write_greys(range(8, 12))
        self.succeed("encode frames -o a.mp4")
        raw = subprocess.check_output(
            "ffmpeg -v error -nostdin -i a.mp4 -f rawvideo -pix_fmt gray -".split())
        greys = np.frombuffer(raw, np.uint8).reshape(-1, 16 * 16).mean(axis=1)
        np.testing.assert_allclose(greys, [160, 180, 200, 220], atol=2)

    def test_rendered_frames_keep_their_rate_unless_fps_is_given(self):
        self.succeed("render shot.yaml --set fps=25 -o f.####.exr")
        self.succeed("encode f.####.exr -o recorded.mp4")
        self.succeed("encode f.%04d.exr -o given.mp4 --fps 24000/1001")
        for movie, rate in {"recorded.mp4": "25/1", "given.mp4": "24000/1001"}.items():
            stream = probe(movie)
            self.assertEqual((stream["nb_read_frames"], stream["r_frame_rate"]), ("4", rate))

    def test_gaps_are_refused_by_number(self):
        write_greys([1, 3, 8])
        self.assertIn("missing frames: 2,4-7", self.refuse("encode frames -o a.mp4"))

    def test_an_unreadable_frame_is_refused_by_name(self):
        write_greys([1, 2, 3])
        damaged = Path("frames/f.2.png")
        damaged.write_bytes(damaged.read_bytes()[:40])
        self.assertIn("frames/f.2.png: ", self.refuse("encode frames -o a.mp4"))
