"""Which module of lib/ may include which, and which libraries."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

LEVELS = [
    ["core"],
    ["params", "image", "farm"],
    ["optics", "table", "display", "ocio"],
    ["rain", "media"],
    ["surface", "world", "footage"],
    ["render", "scene"],
    ["import"],
    ["shot"],
    ["pipeline"],
]
LEVEL_OF = {module: level for level, modules in enumerate(LEVELS) for module in modules}

# A library is known by the first part of its headers' names.
SOLE_USERS = {
    "yaml-cpp": "lib/params",
    "nlohmann": "lib/params lib/import",
    "OpenImageIO": "lib/media",
    "libavcodec": "lib/media",
    "libavformat": "lib/media",
    "libavutil": "lib/media",
    "libswresample": "lib/media",
    "OpenColorIO": "lib/ocio",
    "embree3": "lib/scene",
    "embree4": "lib/scene",
    "lcms2.h": "lib/media",
    "libdeflate.h": "lib/media",
    "zlib.h": "lib/media",
    "unicode": "lib/core",
    "mach-o": "lib/core",
    "CLI": "apps/rainshot",
    "SDL.h": "apps/viewer",
    "imgui.h": "apps/viewer",
    "imgui_stdlib.h": "apps/viewer",
    "backends": "apps/viewer",
}
OPEN_TO_ALL = {"Eigen", "fmt", "hwy", "tbb", "sys"}


def includes(folder, opening):
    """Each file's path from the root, with each header that it includes."""
    pattern = re.compile(rf'^\s*#\s*include\s*{opening}([^">]+)', re.MULTILINE)
    return [(file.relative_to(ROOT), Path(header))
            for suffix in ("h", "cpp") for file in sorted((ROOT / folder).rglob(f"*.{suffix}"))
            for header in pattern.findall(file.read_text())]


class Layering(unittest.TestCase):
    def test_the_levels_list_exactly_the_modules_of_lib(self):
        self.assertEqual({path.name for path in (ROOT / "lib").iterdir() if path.is_dir()},
                         set(LEVEL_OF))

    def test_a_module_includes_only_itself_and_lower_levels(self):
        found = includes("lib", '"')
        self.assertTrue(found)
        for file, header in found:
            with self.subTest(file=str(file), header=str(header)):
                user, used = file.parts[1], header.parts[0]
                self.assertIn(used, LEVEL_OF.keys() | OPEN_TO_ALL)
                if used in LEVEL_OF and used != user:
                    self.assertLess(LEVEL_OF[used], LEVEL_OF[user])

    def test_a_library_is_included_only_by_its_sole_user(self):
        found = includes("lib", "<") + includes("apps", "<")
        self.assertTrue(found)
        for file, header in found:
            with self.subTest(file=str(file), header=str(header)):
                library = header.parts[0]
                if library in SOLE_USERS:
                    self.assertIn("/".join(file.parts[:2]), SOLE_USERS[library].split())
                elif len(header.parts) > 1:
                    self.assertIn(library, OPEN_TO_ALL)


if __name__ == "__main__":
    unittest.main()
