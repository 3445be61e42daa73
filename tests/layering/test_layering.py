"""Which module may include and link which, and which outside libraries.

A module is a folder lib/WING/NAME, known here as WING/NAME, or a folder apps/NAME.
"""

import re
import unittest
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parents[2]

# A module may use those on lower levels of its own wing.
LEVELS = {
    "base": [["core", "simd"], ["params", "image"]],
    "water": [["simulation"], ["surface"]],
    "light": [["optics"], ["environment"], ["render", "scene"]],
    "io": [["files", "color", "tables", "scenes"], ["input", "output"], ["stills", "movies"],
           ["formats"]],
    "job": [["farm", "shot"], ["pipeline"], ["commands"]],
}
# It may also use these wings and modules outside its own wing.
BENEATH = {
    "base": "",
    "water": "base/core base/params base/simd",
    "light": "base water",
    "io": "base",
    "io/scenes": "light",
    "job": "base water light io",
}
LEVEL_OF = {f"{wing}/{name}": level for wing, levels in LEVELS.items()
            for level, names in enumerate(levels) for name in names}

# Each library's CMake target, the first parts of its headers' names, and its sole users.
LIBRARIES = [
    ("PkgConfig::OIIO", "OpenImageIO", "io/stills"),
    ("PkgConfig::EXR", "OpenEXR", "io/stills"),
    ("PkgConfig::HEIF", "libheif", "io/stills"),
    ("PkgConfig::WEBP", "webp", "io/stills"),
    ("PkgConfig::AV", "libavcodec libavformat libswresample libswscale", "io/movies"),
    ("PkgConfig::AVUTIL", "libavutil", "io/movies io/color io/files"),
    ("PkgConfig::ZIMG", "zimg.h", "io/movies"),
    ("PkgConfig::OCIO", "OpenColorIO", "io/color"),
    ("PkgConfig::LCMS", "lcms2.h", "io/color"),
    ("PkgConfig::DEFLATE", "libdeflate.h", "io/files apps/fast_zlib"),
    ("PkgConfig::ZLIB", "zlib.h", "apps/fast_zlib"),
    ("PkgConfig::YAML", "yaml-cpp", "base/params"),
    ("nlohmann_json::nlohmann_json", "nlohmann", "base/params io/scenes job/commands"),
    ("pybind11::module", "pybind11", "apps/python"),
    ("ICU::uc", "unicode", "base/core"),
    ("embree", "embree3 embree4", "light/scene"),
    ("CLI11::CLI11", "CLI", "apps/rainshot"),
    ("PkgConfig::WINDOW", "SDL.h imgui.h imgui_stdlib.h backends", "apps/viewer"),
    ("TBB::tbb", "tbb", "*"),
]
TARGET_OF = {prefix: target for target, prefixes, _ in LIBRARIES for prefix in prefixes.split()}
USERS_OF = {target: users.split() for target, _, users in LIBRARIES}
# These come with base/core and base/simd, and are the only libraries that a header may pass on.
VOCABULARY = {"Eigen", "fmt", "hwy"}
SYSTEM = {"sys", "mach-o", "fcntl.h", "pthread.h", "spawn.h", "unistd.h"}

Node = TypeVar("Node")


def reachable(start: Iterable[Node], neighbours: Callable[[Node], Iterable[Node]]) -> set[Node]:
    found = set(start)
    waiting = list(found)
    while waiting:
        new = set(neighbours(waiting.pop())) - found
        found |= new
        waiting += new
    return found


def module_of(path: Path) -> str:
    parts = path.relative_to(ROOT).parts
    return "/".join(parts[1:3] if parts[0] == "lib" else parts[:2])


FOLDERS = {module_of(path): path for pattern in ("lib/*/*", "apps/*")
           for path in sorted(ROOT.glob(pattern)) if path.is_dir()}
FILES = {module: sorted([*folder.rglob("*.h"), *folder.rglob("*.cpp")])
         for module, folder in FOLDERS.items()}


def included(file: Path, opening: str) -> list[str]:
    return re.findall(rf'^\s*#\s*include\s*{opening}([^">]+)', file.read_text(), re.MULTILINE)


@cache
def our_headers(file: Path) -> set[Path]:
    return {(file.parent / name if (file.parent / name).exists() else ROOT / "lib" / name).resolve()
            for name in included(file, '"') if not name.startswith("hwy/")}


@cache
def outside_headers(file: Path) -> set[str]:
    """The first parts of their names, less the standard library's, which have no dot or slash."""
    return {name.split("/")[0] for name in included(file, "<") if re.search("[./]", name)}


def libraries_in(files: Iterable[Path]) -> set[str]:
    return {TARGET_OF[name] for file in files for name in outside_headers(file)
            if name in TARGET_OF}


def modules_included_by(files: Iterable[Path]) -> set[str]:
    return {module_of(header) for file in files for header in our_headers(file)}


def modules_seen_by(module: str) -> set[str]:
    return {module_of(file) for file in reachable(FILES[module], our_headers)}


def exported_headers(module: str) -> set[Path]:
    """The module's headers that the files of other modules include, directly or not."""
    outsiders = [file for other, files in FILES.items() if other != module for file in files]
    return reachable(outsiders, our_headers) & set(FILES[module])


@cache
def links(module: str, public_only: bool = False) -> set[str]:
    """The modules, and the targets of outside libraries, on the module's link lines."""
    named = {"rainshot::" + other.split("/")[1]: other for other in FOLDERS}
    text = re.sub("#.*", "", (FOLDERS[module] / "CMakeLists.txt").read_text())
    found = set()
    for call in re.findall(r"(?:rainshot_module|target_link_libraries)\(([^)]*)\)", text):
        for scope, words in re.findall(r"(PUBLIC|INTERFACE|PRIVATE)([\s\S]*?)(?=PUBLIC|PRIVATE|$)",
                                       call):
            if scope != "PRIVATE" or not public_only:
                found |= {named.get(word, word) for word in words.split()}
    return found


def linked_modules(module: str, public_only: bool = False) -> set[str]:
    """All of its own links, and then theirs, or only those that they make public."""
    return reachable(links(module) & FOLDERS.keys(),
                     lambda other: links(other, public_only) & FOLDERS.keys())


def dependencies_of(module: str) -> set[str]:
    return modules_seen_by(module) | linked_modules(module)


def may_use(user: str, used: str) -> bool:
    wing, used_wing = user.split("/")[0], used.split("/")[0]
    if wing == "apps":
        return used_wing != "apps" or used == "apps/fast_zlib"
    if wing == used_wing:
        return LEVEL_OF[used] < LEVEL_OF[user]
    return bool({used, used_wing} & {*BENEATH[wing].split(), *BENEATH.get(user, "").split()})


class Layering(unittest.TestCase):
    def assert_none(self, faults: Iterable[str]) -> None:
        if report := "\n".join(sorted(faults)):
            self.fail("\n" + report)

    def test_the_levels_list_exactly_the_modules_of_lib(self):
        self.assertEqual({name for name in FOLDERS if not name.startswith("apps/")}, set(LEVEL_OF))

    def test_a_module_includes_and_links_only_what_lies_beneath_it(self):
        self.assert_none(f"{module} uses {used}" for module, files in FILES.items()
                         for used in modules_included_by(files) | (links(module) & FOLDERS.keys())
                         if used != module and not may_use(module, used))

    def test_water_knows_nothing_of_light_or_images(self):
        for module in (name for name in FILES if name.startswith("water/")):
            self.assert_none(f"{module} depends on {used}" for used in dependencies_of(module)
                             if used == "base/image" or not used.startswith(("base/", "water/")))

    def test_a_frame_can_be_made_without_the_file_formats(self):
        for module in ("job/shot", "job/pipeline"):
            self.assert_none(f"{module} depends on {used}" for used in dependencies_of(module)
                             if used in {"io/movies", "io/stills", "io/formats"})

    def test_every_outside_library_is_listed(self):
        self.assert_none(f"{file} includes {name}" for files in FILES.values() for file in files
                         for name in outside_headers(file) - TARGET_OF.keys() - VOCABULARY - SYSTEM)

    def test_a_library_is_included_by_exactly_its_sole_users(self):
        for target, users in USERS_OF.items():
            if users != ["*"]:
                self.assertCountEqual([module for module, files in FILES.items()
                                       if target in libraries_in(files)], users, target)

    def test_no_header_lends_a_library_to_another_module(self):
        self.assert_none(f"{header} lends {library}" for module in FILES
                         for header in exported_headers(module)
                         for library in libraries_in([header]))

    def test_a_module_links_exactly_the_libraries_that_it_includes(self):
        self.assert_none(f"{module} either links or includes {target}, but not both"
                         for module, files in FILES.items()
                         for target in (links(module) & USERS_OF.keys()) ^ libraries_in(files))

    def test_a_library_is_linked_privately(self):
        self.assert_none(f"{module} passes {target} on" for module in FILES
                         for target in links(module, public_only=True) & USERS_OF.keys())

    def test_a_module_links_the_modules_that_it_includes(self):
        self.assert_none(f"{module} includes {used} but does not link it"
                         for module, files in FILES.items()
                         for used in modules_included_by(files) - linked_modules(module, True)
                         if used != module)

    def test_a_module_links_no_module_that_it_does_not_include(self):
        # base/simd also brings Highway, and a program's links cost no other module anything.
        self.assert_none(f"{module} links {used} but does not include it" for module in LEVEL_OF
                         for used in (links(module) & FOLDERS.keys()) - modules_seen_by(module)
                         if used != "base/simd")

    def test_only_the_two_programs_replace_zlib(self):
        self.assertEqual({name for name in FOLDERS if "apps/fast_zlib" in linked_modules(name)},
                         {"apps/rainshot", "apps/viewer"})


if __name__ == "__main__":
    unittest.main()
