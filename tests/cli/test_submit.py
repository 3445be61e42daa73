"""What `submit` does without Slurm."""

import os
import re
import subprocess

from case import Case, files_in


class Submit(Case):
    def test_a_printed_task_renders_its_own_chunk(self):
        script = self.succeed("submit shot.yaml --print --chunk 2 -o", "it's $x\n/f.#.png").stdout
        self.assertEqual(files_in("."), ["plate.png", "shot.yaml"])
        subprocess.run(["bash"], input=script, text=True, cwd="/", check=True, capture_output=True,
                       env=os.environ | {"SLURM_ARRAY_TASK_ID": "1"})
        self.assertEqual(files_in("it's $x\n"), ["f.3.png", "f.4.png"])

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
