import os
import random
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import numpy as np

from case import (HEIGHT, RAINSHOT, ROOT, SHOT, WIDTH, Case, contents, drops, files_in,
                  write_picture)

EVERY_KIND = ("-o out/f.#.exr -o out/f.#.png -o out/f.#.jpg -o out/f.#.tif -o out/f.#.csv "
              "--pass mask=out/mask.#.png -o out/f.mp4")


def temporaries():
    return set(Path("out").glob("*.part"))


class Resume(Case):
    def resume(self, words):
        """The numbers of files kept, missing, damaged and stale, and of frames rendered."""
        report = self.succeed(f"render --resume {words}").stderr.splitlines()[0]
        return tuple(map(int, re.findall(r"\d+", report)))

    def test_only_missing_and_damaged_files_are_written_again(self):
        self.succeed(f"render shot.yaml {EVERY_KIND}")
        whole = contents("out")
        untouched = {file: file.stat().st_ino for file in Path("out").glob("*.4.*")}
        self.assertEqual(self.resume(f"shot.yaml {EVERY_KIND}"), (25, 0, 0, 0, 0))

        for file in Path("out").glob("[fm]*.1.*"):
            file.unlink()
        for file in Path("out").glob("[fm]*.2.*"):
            os.truncate(file, file.stat().st_size - 1)
        for file in [*Path("out").glob("[fm]*.3.*"), Path("out/f.mp4")]:
            data = bytearray(file.read_bytes())
            data[len(data) // 2] ^= 1
            file.write_bytes(data)
        self.assertEqual(self.resume(f"shot.yaml {EVERY_KIND}"), (6, 6, 13, 0, 4))
        self.assertEqual(contents("out"), whole)
        self.assertEqual({file: file.stat().st_ino for file in untouched}, untouched)

    def test_sealed_files_are_still_ordinary_files(self):
        self.succeed(f"render shot.yaml {EVERY_KIND}")
        # Where the seal is a part of the format, a strict reader checks its framing.
        strictly = "ffmpeg -v error -err_detect crccheck+explode -i out/{} -f null -"
        for reader in [*map(strictly.format, ["f.1.png", "f.1.jpg", "f.mp4"]),
                       "oiiotool --stats out/f.1.exr", "oiiotool --stats out/f.1.tif"]:
            with self.subTest(reader):
                result = subprocess.run(reader.split(), capture_output=True, text=True)
                self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertEqual({len([float(cell) for key, cell in row.items() if key != "kind"])
                          for row in drops("out/f.1.csv")}, {11})

    def test_what_changes_a_frame_makes_it_stale(self):
        outputs = "--frames 2 -o f.exr -o f.png -o f.mp4 -o f.csv"
        for change, stale in {"--set seed=2": 4, "--quality draft": 3, "--set output.crf=30": 1,
                              "--set output.bit_depth=16": 1, "--set frames=1-9": 0,
                              "--threads 1 --set output.path=other.mp4": 0}.items():
            with self.subTest(change):
                self.resume(f"shot.yaml {outputs}")
                self.assertEqual(self.resume(f"shot.yaml {outputs} {change}")[:4],
                                 (4 - stale, 0, 0, stale))

    def test_a_frame_is_stale_at_another_scale_or_number_or_in_a_longer_loop(self):
        self.succeed("preview shot.yaml --scale 0.5 -o f.1.png")
        self.assertEqual(self.resume("shot.yaml --frames 1 -o f.#.png"), (0, 0, 0, 1, 1))
        shutil.copy("f.1.png", "f.2.png")
        self.assertEqual(self.resume("shot.yaml --frames 1-2 -o f.#.png"), (1, 0, 0, 1, 1))
        loop = "shot.yaml --frames 1 -o f.png --set loop=true --set frames=1-"
        self.resume(f"{loop}24")
        self.assertEqual(self.resume(f"{loop}25"), (0, 0, 0, 1, 1))

    def test_inputs_count_by_their_contents_and_not_by_their_place(self):
        for number in range(1, 5):
            write_picture(f"job/p.{number}.png", np.full((HEIGHT, WIDTH, 3), 40 * number))
        table = "x_mm,y_mm,radius_mm,contact_angle_deg\n0,0,{},60\n"
        Path("job/drops.csv").write_text(table.format(1))
        Path("job/shot.yaml").write_text(SHOT.replace("plate.png", "p.#.png")
                                         + "drops: {file: drops.csv}\n")
        self.succeed("render job/shot.yaml -o job/out/f.#.exr")
        shutil.copytree("job", "moved", copy_function=shutil.copy)
        again = "moved/shot.yaml -o moved/out/f.#.exr"
        self.assertEqual(self.resume(again), (4, 0, 0, 0, 0))
        write_picture("moved/p.3.png", np.zeros((HEIGHT, WIDTH, 3)))
        self.assertEqual(self.resume(again), (3, 0, 0, 1, 1))
        Path("moved/drops.csv").write_text(table.format(2))
        self.assertEqual(self.resume(again), (0, 0, 0, 4, 4))

    def test_an_edited_scene_makes_its_frames_stale(self):
        scene = ("A 0.2 255,255,255\nC 0,0,-5 0,0,1 70\nL 0,5,-5 1 255,255,255\n"
                 "sp 0,0,0 {} 255,0,0\n")
        again = "s.rt --set resolution=[32,18] -o f.png"
        Path("s.rt").write_text(scene.format(1))
        self.resume(again)
        self.assertEqual(self.resume(again), (1, 0, 0, 0, 0))
        Path("s.rt").write_text(scene.format(2))
        self.assertEqual(self.resume(again), (0, 0, 0, 1, 1))

    def test_an_edited_view_makes_its_frames_stale(self):
        config = (ROOT / "tests/color/config.ocio").read_text()
        Path("shot.yaml").write_text(SHOT + "color: {config: c.ocio, view: Root}\n")
        Path("c.ocio").write_text(config)
        self.resume("shot.yaml --frames 1 -o f.png")
        self.assertEqual(self.resume("shot.yaml --frames 1 -o f.png"), (1, 0, 0, 0, 0))
        Path("c.ocio").write_text(config.replace("[2, 2, 2, 1]", "[3, 3, 3, 1]"))
        self.assertEqual(self.resume("shot.yaml --frames 1 -o f.png"), (0, 0, 0, 1, 1))

    def test_stored_pictures_join_into_the_movie_of_a_direct_render(self):
        subprocess.check_call(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "testsrc=s=64x36:r=24",
                               "-f", "lavfi", "-i", "sine", "-t", "0.5", "plate.mp4"])
        for codec, water in (("h264", "webm"), ("prores_4444", "mov")):
            with self.subTest(codec):
                render = (f"render shot.yaml --set background.image=plate.mp4 --threads 1 "
                          f"--set output.codec={codec} "
                          f"-o {codec}/f.mov --pass water={codec}/water.{water}")
                self.succeed(render)
                direct = contents(codec)
                shutil.rmtree(codec)
                self.succeed(f"{render} --movies store --frames 1,4")
                self.assertEqual(self.refuse(f"{render} --movies join"), "missing frames: 2-3\n")
                self.succeed(f"{render} --movies store --resume")
                self.succeed(f"{render} --movies join")
                self.assertEqual(contents(codec), direct)

    def test_a_render_killed_50_times_equals_an_uninterrupted_one(self):
        render = "render shot.yaml --frames 1-250 -o out/f.#.exr -o out/f.#.png -o out/f.#.csv"
        self.succeed(render)
        whole = contents("out")
        shutil.rmtree("out")
        Path("out").mkdir()
        moments = random.Random(1)
        for _ in range(50):
            # Counted in new files, so that the kill falls amid the work on any machine.
            enough = len(os.listdir("out")) + moments.randrange(1, 12)
            with subprocess.Popen([RAINSHOT, *render.split(), "--resume"],
                                  stderr=subprocess.DEVNULL) as process:
                while process.poll() is None and len(os.listdir("out")) < enough:
                    time.sleep(0.001)
                time.sleep(moments.uniform(0, 0.001))
                process.kill()
            self.assertEqual(process.returncode, -signal.SIGKILL)
            self.assertEqual([name for name, data in contents("out").items()
                              if not name.endswith(".part") and data != whole[name]], [])
        self.assertEqual(self.resume(render.removeprefix("render"))[2:4], (0, 0))
        self.assertEqual(contents("out"), whole)

    def start_a_long_movie(self):
        # It tells what it found once its outputs are open.
        process = self.enterContext(subprocess.Popen(
            [RAINSHOT, *"render shot.yaml --resume --frames 1-50000 --threads 1".split()],
            stderr=subprocess.PIPE))
        self.addCleanup(process.kill)
        assert process.stderr
        process.stderr.readline()
        return process

    def test_only_the_temporaries_of_this_machines_dead_runs_are_cleared(self):
        self.start_a_long_movie().send_signal(signal.SIGSTOP)
        live = temporaries()
        self.assertEqual(len(live), 2)  # The movie and its lock.
        killed = self.start_a_long_movie()
        killed.kill()
        killed.wait()
        self.assertEqual(len(temporaries()), 4)
        foreign = Path("out/.rainshot-000000000000-0123456789abcdef.lock.part")
        foreign.touch()
        self.succeed("preview shot.yaml")
        self.assertEqual(temporaries(), live | {foreign})

    def test_a_termination_leaves_only_the_earlier_movie(self):
        self.succeed("render shot.yaml")
        earlier = contents("out")
        process = self.start_a_long_movie()
        self.assertEqual(len(files_in("out")), 3)
        process.terminate()
        self.assertEqual(process.wait(), -signal.SIGTERM)
        self.assertEqual(contents("out"), earlier)
