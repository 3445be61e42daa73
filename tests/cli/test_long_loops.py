"""output.duration_s, and plates under a loop."""

import subprocess
from pathlib import Path

import numpy as np

from case import Case, files_in, probe, write_picture
from sound import ffmpeg, rms, samples, tones

LOOP = "render shot.yaml --quality draft --set loop=true --set frames=1-12"


def pictures(movie, decoder=""):
    """A checksum of each frame. Any complaint of the decoder's is a failure."""
    result = subprocess.run(f"ffmpeg -v error {decoder} -i {movie} -an -vsync passthrough "
                            "-f framecrc -".split(), capture_output=True, text=True)
    assert result.returncode == 0 and not result.stderr, result.stderr
    return [line.split()[-1] for line in result.stdout.splitlines() if line[0] != "#"]


class LongLoops(Case):
    def setUp(self):
        super().setUp()
        Path("frames").mkdir()
        ffmpeg("-f lavfi -i testsrc2=s=64x64:r=24:d=1 frames/f.%d.png")

    def heard(self, file, seconds, movie, fps=24):
        self.succeed(f"encode frames --fps {fps} -o {movie} --set output.audio={file} "
                     f"--set output.duration_s={seconds}")
        return samples(movie)

    def test_any_length_has_its_frames_in_every_codec(self):
        for movie, codec in (("a.mp4", "h264"), ("a.mp4", "hevc"), ("a.mov", "prores_hq"),
                             ("a.webm", "h264")):
            for count in (7, 48, 49, 62, 71):
                with self.subTest(f"{count} in {codec} {movie}"):
                    self.succeed(f"encode frames -o {movie} --set output.codec={codec} "
                                 f"--set output.duration_s={count / 24}")
                    shown = pictures(movie)
                    self.assertEqual(len(set(shown)), min(count, 24))
                    self.assertEqual(shown, (shown[:24] * 3)[:count])
                    if movie != "a.webm":
                        self.assertAlmostEqual(float(probe(movie)["duration"]), count / 24, 4)
        self.assertEqual([name for name in files_in(".") if name.endswith(".part")], [])

    def test_alpha_repeats_in_a_webm(self):
        self.succeed(f"{LOOP} --pass water=a.webm --set output.duration_s=1.25")
        shown = pictures("a.webm", "-c:v libvpx-vp9")
        self.assertEqual(shown, (shown[:12] * 3)[:30])

    def test_a_join_repeats_too_and_the_length_enters_the_seal_of_movies_alone(self):
        self.succeed(f"{LOOP} -o direct.mp4 --set output.duration_s=1.25")
        self.succeed(f"{LOOP} -o a.mp4 --movies store")
        self.succeed(f"{LOOP} -o a.mp4 --movies join --set output.duration_s=1.25")
        self.assertEqual(Path("a.mp4").read_bytes(), Path("direct.mp4").read_bytes())
        self.succeed(f"{LOOP} -o f.#.png")
        result = self.succeed(f"{LOOP} -o a.mp4 -o f.#.png --resume --set output.duration_s=2")
        self.assertIn("12 kept, 0 missing, 0 damaged, 1 stale", result.stderr)
        self.assertEqual(len(pictures("a.mp4")), 48)

    def test_only_a_whole_loop_repeats(self):
        Path("long.yaml").write_text("output:\n  duration_s: 60\n")
        self.assertRegex(self.refuse("render long.yaml"), "long.yaml:2:.*needs loop: true")
        self.assertIn("whole loop, frames 1-12, and not 1-5",
                      self.refuse(f"{LOOP} --frames 1-5 -o a.mp4 --set output.duration_s=60"))

    def test_a_plate_that_does_not_fit_says_so(self):
        for number in range(1, 9):
            write_picture(f"plate/f.{number}.png", np.full((36, 64, 3), number))
        render = f"{LOOP} --set background.image=plate --set background.run_out=loop"
        self.assertIn("the plate has 8 frames and the loop 12", self.succeed(render).stderr)
        self.assertNotIn("plate has", self.succeed(f"{render} --set frames=1-16").stderr)

    def test_seamless_sound_repeats_unchanged(self):
        ffmpeg(f"{tones([440], 0.75)} a.wav")
        np.testing.assert_array_equal(self.heard("a.wav", 3, "a.mov"), np.tile(samples("a.wav"), 4))

    def test_a_seam_has_no_gap_and_no_click(self):
        for file, seconds, movie, length in (
                ("a.wav", 0.7008, "a.mov", 4), ("a.wav", 1.6008, "a.mp4", 40),
                ("a.m4a", 0.701, "a.mov", 4), ("a.mp3", 0.7008, "a.mov", 4),
                ("a.aac", 0.7008, "a.mov", 4), ("a.wav", 0.7008, "a.webm", 40)):
            with self.subTest(f"{file} in {movie}"):
                ffmpeg(f"{tones([440], seconds)} -b:a 192k {file}")
                sound = self.heard(file, length, movie)
                self.assertAlmostEqual(len(sound), length * 48000, delta=1023 * (movie == "a.mp4"))
                sound = sound[:length * 48000]
                # The unmended seam's step is over 0.5. An MP3 rings where it ends abruptly.
                own = np.abs(np.diff(samples(file))).max() if file == "a.mp3" else 0.08
                self.assertLessEqual(np.abs(np.diff(sound[:-480])).max(), own + 1e-6)
                self.assertGreater(rms(sound.reshape(-1, 480)).min(), 0.25)

    def test_copied_sound_never_drifts(self):
        # The first fills whole packets every 16 repeats, and the second only every 1024.
        for period, slack in ((62400, 0), (240_151, 512)):
            with self.subTest(period):
                ffmpeg(f"-f lavfi -i aevalsrc=eq(n\\,24000):d=6:s=48000 "
                       f"-af atrim=end_sample={period} a.wav")
                sound = self.heard("a.wav", 1200, "a.mp4", fps=1)
                count = 1200 * 48000 // period
                clicks = sound[:count * period].reshape(count, period).argmax(axis=1)
                self.assertLessEqual(np.abs(clicks - 24000).max(), slack)

    def test_the_plates_sound_starts_again_with_its_picture(self):
        ffmpeg("-f lavfi -i testsrc2=s=64x36:r=30000/1001:d=1 "
               "-f lavfi -i aevalsrc=eq(n\\,9000):d=1:s=48000 -c:a pcm_s16le plate.mov")
        self.succeed(f"{LOOP} --set frames=1-17 --set background.image=plate.mov -o a.mov "
                     "--set output.duration_s=60")
        starts = np.arange(106) * 17 * 48000 * 1001 // 30000
        np.testing.assert_array_equal(np.flatnonzero(samples("a.mov") > 0.5), starts + 9000)
