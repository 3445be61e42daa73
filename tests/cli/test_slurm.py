import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

import slurm_cluster
from case import RAINSHOT, Case, contents

AWKWARD = "it's \"$HOME\" `id` 100%j \r\n é"


class Slurm(Case):
    inside: list[str]

    @classmethod
    def setUpClass(cls):
        if obstacle := slurm_cluster.obstacle():
            required = os.environ.get("RAINSHOT_REQUIRE_SLURM") and os.geteuid() == 0
            raise RuntimeError(obstacle) if required else unittest.SkipTest(obstacle)
        cls.inside = cls.enterClassContext(slurm_cluster.cluster())

    def launch(self, words, paths):
        return subprocess.run([*self.inside, RAINSHOT, *words.split(), *paths],
                              capture_output=True, text=True, timeout=300)

    def jobs(self, result, field):
        """The field for each task, of each job that `result` announces."""
        return [subprocess.check_output(
                    [*self.inside, "squeue", "--noheader", "--array", "--states=all",
                     f"--jobs={job}", f"--format={field}"], text=True).splitlines()
                for job in re.findall(r"job (\d+)", result.stdout)]

    def test_a_farm_gives_a_local_renders_bytes_and_repeats_nothing(self):
        subprocess.check_call(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "testsrc=s=64x36:r=24",
                               "-f", "lavfi", "-i", "sine", "-t", "0.5", "plate.mp4"])
        home = Path("a 'b' $c 5%").absolute()
        home.mkdir()
        Path("plate.mp4").rename(home / "it's $x 5%j.mp4")
        Path("shot.yaml").rename(home / f"{AWKWARD}.yaml")
        os.chdir(home)
        out = Path(AWKWARD)
        shot = [f"{AWKWARD}.yaml", "--set", 'background.image=\n"it\'s $x 5%j.mp4"',
                "--frames", "1-6,9", "-o", out / "f.#.exr", "-o", out / "f.#.csv",
                "-o", out / "f.mp4", "--pass", "mask=masks/mask.mov"]
        # The encoder's output follows its thread count, and each job has one of three cores.
        self.succeed("render --threads 1", *shot)
        local = contents(out), contents("masks")
        shutil.rmtree(out)
        shutil.rmtree("masks")

        first = self.succeed("submit --wait --chunk 1", *shot, "--", "--comment", "a $b")
        self.assertEqual((contents(out), contents("masks")), local)
        self.assertEqual(self.jobs(first, "%k"), [["a $b"] * slurm_cluster.MOST_TASKS, ["a $b"]])

        self.assertEqual(self.succeed("submit --wait", *shot).stdout, "")
        (out / "f.5.exr").write_bytes(b"x")
        second = self.succeed("submit --wait --threads 2", *shot)
        self.assertIn("frames to do: 1\n", second.stderr)
        self.assertEqual(self.jobs(second, "%C"), [["2"]])
        self.assertEqual((contents(out), contents("masks")), local)

    def test_a_failed_chunk_cancels_the_encode_and_its_frames_are_named(self):
        submit = "submit shot.yaml --wait --chunk 2 --frames 1-6 -o out/f.#.png -o out/f.mp4"
        Path("out/f.3.png").mkdir(parents=True)
        Path("out/f.4.png").mkdir()
        failed = self.launch(submit, [])
        self.assertEqual(failed.returncode, 1)
        self.assertRegex(failed.stderr, r"missing frames: 3-4\n\Z")
        chunks, encode = self.jobs(failed, "%T")
        self.assertEqual((sorted(chunks), encode),
                         (["COMPLETED", "COMPLETED", "FAILED"], ["CANCELLED"]))
        self.assertFalse(Path("out/f.mp4").exists())

        Path("out/f.3.png").rmdir()
        Path("out/f.4.png").rmdir()
        self.assertIn("frames to do: 2\n", self.succeed(submit).stderr)
        self.assertEqual(list(contents("out")), [f"f.{n}.png" for n in range(1, 7)] + ["f.mp4"])

    def test_a_refusal_from_sbatch_is_passed_on(self):
        self.assertIn("invalid partition", self.refuse("submit shot.yaml -- --partition=none"))
