import os
import resource
import shutil
import subprocess

from case import RAINSHOT, Case, contents

PAGE = resource.getpagesize()
UNSHARE = ["unshare", "--map-root-user", "--mount"]
# The disk holds the earlier outputs and $1 free pages. It goes with the namespace, so what is left
# on it is copied out.
ON_A_TINY_DISK = f"""
mount -t tmpfs -o size=4m none out && cp -a earlier/. out || exit 0
cat /dev/zero >out/filler 2>/dev/null
truncate --size=-$(($1 * {PAGE})) out/filler
"${{@:2}}"
status=$?
rm out/filler && cp -a out after && exit $status
"""
WRITERS = ["-o out/f.exr", "-o out/f.png", "-o out/f.jpg", "-o out/f.tif", "-o out/f.csv",
           "-o out/f.mp4", "-o out/f.mov --set output.codec=prores_hq", "--pass dry=out/dry.exr",
           "-o out/f.mp4 --movies store", "-o out/f.webm", "-o out/f.gif", "-o out/f.webp"]


class FullDisk(Case):
    def setUp(self):
        super().setUp()
        self.can_mount = shutil.which("unshare") and subprocess.run(
            [*UNSHARE, "mount", "-t", "tmpfs", "none", "."], capture_output=True).returncode == 0

    def assert_reported(self, words, free_pages):
        command = [RAINSHOT, *words.split()]
        room = free_pages * PAGE
        if self.can_mount:
            result = subprocess.run([*UNSHARE, "bash", "-c", ON_A_TINY_DISK, "-", str(free_pages),
                                     *command], capture_output=True, text=True)
        else:
            shutil.copytree("earlier", "out", dirs_exist_ok=True)
            result = subprocess.run(["prlimit", f"--fsize={room}", *command],
                                    capture_output=True, text=True)
            shutil.copytree("out", "after")
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertRegex(result.stderr, r"(?m)^out/.*: cannot write: (No space|File too large)")
        self.assertEqual(contents("after"), contents("earlier"))
        shutil.rmtree("after")

    def keep_as_earlier(self, words):
        for folder in ("out", "earlier"):
            shutil.rmtree(folder, ignore_errors=True)
        self.succeed(words)
        os.rename("out", "earlier")
        os.mkdir("out")

    def test_every_writer_reports_it_at_its_first_page_and_at_its_last(self):
        for writer in WRITERS:
            render = f"render shot.yaml --frames 1 --set resolution=[256,144] {writer}"
            self.keep_as_earlier(render)
            largest = max(map(len, contents("earlier").values()))
            for free_pages in {0, (largest - 1) // PAGE}:
                with self.subTest(writer, free_pages=free_pages):
                    self.assert_reported(render, free_pages)

    def test_stats_report_it(self):
        # The picture is kept, so that the report is all there is to write.
        render = "render shot.yaml --frames 1 --resume --stats out/stats.json -o f.png"
        self.keep_as_earlier(render)
        self.assert_reported(render, 0)
