"""What a plate says about itself reaches the movies made from it."""

import json
import subprocess

from case import HEIGHT, WIDTH, Case, contents

MOVIES = ("a.mov", "a.mp4", "a.webm")


def labels(movie):
    report = json.loads(subprocess.check_output(
        ["ffprobe", "-v", "error", "-show_streams", "-show_format", "-of", "json", movie]))
    video = report["streams"][0]
    tags = report["format"]["tags"] | video["tags"]
    return video | {key.lower(): text for key, text in tags.items()}


class MovieLabels(Case):
    def setUp(self):
        super().setUp()
        subprocess.check_call(
            ["ffmpeg", "-v", "error", "-f", "lavfi", "-i",
             f"testsrc=s={WIDTH // 2}x{HEIGHT}:r=30000/1001", "-vf", "setsar=2", "-frames", "4",
             "-timecode", "10:00:59;28", "-metadata:s:v", "reel_name=A001", "plate.mov"])
        self.render = ("render shot.yaml --set background.image=plate.mov --set fps=30000/1001 "
                       "--frames 3-4")

    def assert_labelled(self, folder):
        for movie in MOVIES:
            with self.subTest(movie):
                found = labels(f"{folder}/{movie}")
                # The first two frame numbers of this minute are dropped.
                self.assertEqual([found.get(key) for key in
                                  ("timecode", "reel_name", "width", "sample_aspect_ratio")],
                                 ["10:01:00;02", "A001", WIDTH // 2, "2:1"])

    def test_in_a_render_and_a_join(self):
        for folder, steps in (("direct", [""]), ("joined", ["--movies store", "--movies join"])):
            outputs = " ".join(f"-o {folder}/{movie}" for movie in MOVIES)
            for step in steps:
                self.succeed(f"{self.render} {outputs} {step}")
        self.assert_labelled("direct")
        self.assertEqual(contents("joined"), contents("direct"))

    def test_through_exrs_and_encode(self):
        self.succeed(f"{self.render} -o frames/f.#.exr")
        self.succeed("encode frames " + " ".join(f"-o out/{movie}" for movie in MOVIES))
        self.assert_labelled("out")

    def test_from_another_programs_exrs(self):
        subprocess.check_call(
            ["oiiotool", "--create", f"{WIDTH // 2}x{HEIGHT}", "3",
             "--attrib:type=timecode", "smpte:TimeCode", "10:01:00:02",
             "--attrib", "reelName", "A001", "--attrib:type=float", "PixelAspectRatio", "2",
             "--attrib", "lensName", "50 mm", "-o", "f.1.exr", "-o", "f.2.exr"])
        self.succeed("encode f.#.exr " + " ".join(f"-o {movie}" for movie in MOVIES))
        for movie in MOVIES:
            with self.subTest(movie):
                found = labels(movie)
                self.assertEqual([found.get(key) for key in ("timecode", "reel_name", "lensname",
                                                             "width", "sample_aspect_ratio")],
                                 ["10:01:00:02", "A001", "50 mm", WIDTH // 2, "2:1"])
