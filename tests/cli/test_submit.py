"""What `submit` does without Slurm."""

import os
import re
import subprocess
from pathlib import Path

from case import Case, files_in


class Submit(Case):
    def test_a_printed_task_renders_its_own_chunk(self):
        script = self.succeed("submit shot.yaml --print --chunk 2 -o", "it's $x\n/f.#.png").stdout
        self.assertEqual(files_in("."), ["plate.png", "shot.yaml"])
        subprocess.run(["bash"], input=script, text=True, cwd="/", check=True, capture_output=True,
                       env=os.environ | {"SLURM_ARRAY_TASK_ID": "1"})
        self.assertEqual(files_in("it's $x\n"), ["f.3.png", "f.4.png"])

    def test_cuts_go_into_one_movie_as_they_do_for_render(self):
        Path("a.yaml").write_text("extends: shot.yaml\nframes: 1-3\n")
        Path("b.yaml").write_text("extends: shot.yaml\nframes: 4-6\ncamera: {yaw_deg: 20}\n")
        scripts = self.succeed("submit b.yaml a.yaml --print --chunk 4 -- --time 5").stdout
        array, encode = scripts.split("#!")[1:]
        for script, task in [(array, "1"), (array, "0"), (encode, "")]:
            subprocess.run(["bash"], input=f"#{script}", text=True, check=True,
                           capture_output=True, env=os.environ | {"SLURM_ARRAY_TASK_ID": task})
        self.succeed("render a.yaml b.yaml -o here.mp4")
        self.assertEqual(Path("out/sequence.mp4").read_bytes(), Path("here.mp4").read_bytes())
        self.assertEqual(self.succeed("submit b.yaml a.yaml --print").stdout, "")

    def test_chunks_grow_to_keep_the_array_within_slurms_limit(self):
        script = self.succeed("submit shot.yaml --print --chunk 1 --frames 2001-5000").stdout
        self.assertIn("#SBATCH --array=0-1000\n", script)
        self.assertEqual([frame for first, last in re.findall(r"(?m)^ +(\d+)-(\d+)$", script)
                          for frame in range(int(first), int(last) + 1)], list(range(2001, 5001)))

    def test_what_cannot_work_is_refused_before_anything_is_sent(self):
        for words, culprit in {"--set resolution=[65,36]": "even", "-o a.png": "####",
                               "-- --array=1-3": "--array", "stray": "stray"}.items():
            with self.subTest(words):
                self.assertIn(culprit, self.refuse(f"submit shot.yaml --print {words}"))
