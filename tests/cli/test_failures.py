import signal
import subprocess
import time
from pathlib import Path

from case import RAINSHOT, Case, files_in


class Failures(Case):
    def test_a_misspelt_key_is_located_and_corrected(self):
        Path("bad.yaml").write_text("camera:\n  f_stpo: 2\n")
        self.assertEqual(self.refuse("preview bad.yaml"),
                         'bad.yaml:2:3: unknown key "f_stpo"; did you mean "f_stop"?\n')

    def test_each_kind_of_mistake_in_a_shot_gives_one_located_line(self):
        mistakes = {"repeated": "seed: 2", "mistyped": "camera: {f_stop: wide}",
                    "out of range": "camera: {f_stop: -1}",
                    "missing file": "background: {image: nowhere.jpg}"}
        for kind, line in mistakes.items():
            with self.subTest(kind):
                Path("bad.yaml").write_text(f"seed: 1\n{line}\n")
                self.assertRegex(self.refuse("render bad.yaml"), r"\Abad\.yaml:2:\d+: .+\n\Z")

    def test_a_mistake_on_the_command_line_is_named(self):
        for words, culprit in {"render nowhere.yaml": "nowhere.yaml",
                               "render shot.yaml --set camera.f_stpo=2": "f_stpo",
                               "render shot.yaml --frames some": "--frames",
                               "render shot.yaml --quality best": "--quality",
                               "render shot.yaml -o a.avi": "a.avi",
                               "render shot.yaml -o a.png": "####"}.items():
            with self.subTest(words):
                self.assertIn(culprit, self.refuse(words))

    def test_an_odd_size_for_a_movie_is_refused_before_any_frame_is_written(self):
        message = self.refuse("render shot.yaml --set resolution=[65,36] -o f.####.png -o a.mp4")
        self.assertRegex(message, r"\Aa\.mp4: .*even.*65x36.*\n\Z")

    def test_an_output_never_overwrites_an_input(self):
        plate = Path("plate.png").read_bytes()
        self.assertIn("overwrite an input", self.refuse("preview shot.yaml -o ./plate.png"))
        self.assertEqual(Path("plate.png").read_bytes(), plate)

    def test_nor_through_a_link_or_a_pattern_or_as_stats(self):
        Path("link.1.png").symlink_to("plate.png")
        Path("hard.png").hardlink_to("plate.png")
        Path("here").symlink_to(".")
        for words in ("render shot.yaml -o link.#.png", "preview shot.yaml -o hard.png",
                      "preview shot.yaml -o new/../here/plate.png",
                      "preview shot.yaml --set background.image=link.1.png -o link.1.png",
                      "preview shot.yaml --stats shot.yaml", "render shot.yaml --stats hard.png",
                      "submit shot.yaml --print --stats plate.png",
                      "encode plate.png -o a.mp4 --stats plate.png"):
            with self.subTest(words):
                self.assertIn("overwrite an input", self.refuse(words))
        self.assertIn("named twice", self.refuse("preview shot.yaml -o a.png --stats a.png"))

    def test_an_interrupt_leaves_no_file(self):
        # A test run in the background inherits SIGINT as ignored, which rainshot would respect.
        command = ["env", "--default-signal=INT", RAINSHOT, "render", "shot.yaml",
                   "--frames", "1-50000"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None and not files_in("out"):
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
        self.assertEqual(process.returncode, -signal.SIGINT)
        self.assertEqual(files_in("out"), [])
