"""Sound in movies: in step with the frames, and as long as they are."""

import json
import subprocess
from pathlib import Path

import numpy as np

from case import Case, write_picture

PER_FRAME = 2000  # Samples, at 48 kHz and 24 frames a second.
SWEEP = "aevalsrc=0.5*sin(2*PI*(200+400*t)*t):d=2:s=48000"
PLATE = "-f lavfi -i testsrc2=s=64x36:r=24:d=2"


def ffmpeg(words):
    return subprocess.check_output(f"ffmpeg -v error -nostdin -y {words}".split())


def sound_stream(movie):
    report = subprocess.check_output(
        f"ffprobe -v error -select_streams a -show_streams -of json {movie}".split())
    return next(iter(json.loads(report)["streams"]), None)


def samples(file):
    return np.frombuffer(ffmpeg(f"-i {file} -vn -f f32le -"), "<f4")


class Audio(Case):
    def render(self, plate, frames, movie, extra=""):
        self.succeed(f"render shot.yaml --set background.image={plate} --frames {frames} "
                     f"--set background.first_frame=1001 --set frames=1001-1048 "
                     f"--set rain.rate_mm_per_hour=0 --quality draft -o {movie} {extra}")

    def assert_plays(self, movie, codec, source, indices, tolerance):
        """`indices` count frames from the start of `source`. One sample out is an error of 0.03."""
        expected = samples(source)[:48 * PER_FRAME].reshape(-1, PER_FRAME)[indices].ravel()
        stream = sound_stream(movie)
        self.assertEqual((stream["codec_name"], stream["duration_ts"]), (codec, len(expected)))
        error = samples(movie)[:len(expected)] - expected
        self.assertLessEqual(np.sqrt(np.mean(error ** 2)), tolerance)

    def test_aac_is_copied_from_any_frame(self):
        ffmpeg(f"{PLATE} -f lavfi -i {SWEEP} -c:a aac -aac_pns 0 plate.mp4")
        for first, movie in ((0, "a.mp4"), (17, "a.mp4"), (30, "a.mov")):
            self.render("plate.mp4", f"{1001 + first}-{1005 + first}", movie)
            self.assert_plays(movie, "aac", "plate.mp4", range(first, first + 5), 1e-6)

    def test_pcm_is_kept_in_a_mov_and_encoded_for_an_mp4_across_gaps(self):
        ffmpeg(f"{PLATE} -f lavfi -i {SWEEP} -c:a pcm_s24le plate.mov")
        self.render("plate.mov", "1011-1013,1031-1032", "a.mov", "-o a.mp4")
        self.assert_plays("a.mov", "pcm_s24le", "plate.mov", [10, 11, 12, 30, 31], 0)
        self.assert_plays("a.mp4", "aac", "plate.mov", [10, 11, 12, 30, 31], 0.01)

    def test_sound_that_starts_after_the_picture_stays_late(self):
        ffmpeg(f"{PLATE} -itsoffset 0.125 -f lavfi -i {SWEEP} -c:a pcm_s16le plate.mkv")
        self.render("plate.mkv", "1001-1006", "a.mov")
        expected = np.append(np.zeros(3 * PER_FRAME), samples("plate.mkv")[:3 * PER_FRAME])
        np.testing.assert_array_equal(samples("a.mov"), expected)

    def test_a_plate_without_sound_or_mute_gives_a_silent_movie(self):
        ffmpeg(f"{PLATE} silent.mp4")
        ffmpeg(f"{PLATE} -f lavfi -i {SWEEP} plate.mp4")
        self.render("silent.mp4", "1001", "a.mp4")
        self.render("plate.mp4", "1001", "b.mp4", "--set output.mute=true")
        self.assertEqual([sound_stream("a.mp4"), sound_stream("b.mp4")], [None, None])

    def test_a_separate_file_starts_at_the_first_frame_and_ends_in_silence(self):
        ffmpeg(f"-f lavfi -i {SWEEP} a.wav")
        self.succeed("render shot.yaml --frames 3-4 -o a.mov --set output.audio=a.wav")
        self.assert_plays("a.mov", "pcm_s16le", "a.wav", [2, 3], 0)
        for number in range(1001, 1051):
            write_picture(f"frames/f.{number}.png", np.zeros((16, 16, 3)))
        self.succeed("encode frames -o b.mov --set output.audio=a.wav")
        np.testing.assert_array_equal(samples("b.mov"),
                                      np.append(samples("a.wav"), np.zeros(2 * PER_FRAME)))

    def test_unusual_rates_and_channels_reach_an_mp4(self):
        ffmpeg(f"-f lavfi -i {SWEEP} -ar 96000 -ac 4 a.wav")
        self.succeed("render shot.yaml -o a.mp4 --set output.audio=a.wav --set fps=29.97")
        stream = sound_stream("a.mp4")
        self.assertEqual((stream["sample_rate"], stream["channels"]), ("48000", 2))
        self.assertAlmostEqual(stream["duration_ts"], 4 * 48000 * 1001 / 30000, delta=1)

    def test_what_is_not_a_local_file_of_sound_is_refused(self):
        ffmpeg(f"{PLATE} silent.mp4")
        ffmpeg(f"-f lavfi -i {SWEEP} real.wav")
        Path("list.wav").write_text("ffconcat version 1.0\nfile real.wav\n")
        for file, part in {"silent.mp4": "has no sound", "list.wav": "cannot read its sound",
                           "file:real.wav": "no such file"}.items():
            self.assertIn(part, self.refuse(f"encode plate.png -o a.mp4 --set output.audio={file}"))
