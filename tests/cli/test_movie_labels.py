"""What a plate says about itself reaches the movies made from it."""

import json
import subprocess

from case import HEIGHT, WIDTH, Case

MOVIES = ("a.mov", "a.mp4", "a.webm")


def labels(movie):
    report = json.loads(subprocess.check_output(
        ["ffprobe", "-v", "error", "-show_streams", "-show_format", "-of", "json", movie]))
    video = report["streams"][0]
    tags = report["format"]["tags"] | video["tags"]
    return video | {key.lower(): text for key, text in tags.items()}


class MovieLabels(Case):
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
