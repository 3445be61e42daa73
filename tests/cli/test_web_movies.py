"""WebM, GIF and animated WebP."""

import ctypes
import json
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import OpenImageIO as oiio
from case import HEIGHT, WIDTH, Case, contents, pixels, probe, write_picture

FORMATS = ("webm", "gif", "webp")
ALL = " ".join(f"-o out/a.{extension}" for extension in FORMATS)


def played_webp(movie):
    """By libwebp's own player, since FFmpeg has none and OpenImageIO's always blends."""
    library = ctypes.CDLL("libwebpdemux.so.2")
    library.WebPAnimDecoderNewInternal.restype = ctypes.c_void_p
    data = ctypes.create_string_buffer(Path(movie).read_bytes(), Path(movie).stat().st_size)
    source = struct.pack("PN", ctypes.addressof(data), len(data))
    player = ctypes.c_void_p(library.WebPAnimDecoderNewInternal(source, None, 0x107))
    assert player
    canvas, time, frames = ctypes.POINTER(ctypes.c_uint8)(), ctypes.c_int(), []
    while library.WebPAnimDecoderGetNext(player, ctypes.byref(canvas), ctypes.byref(time)):
        frames.append(np.ctypeslib.as_array(canvas, (HEIGHT, WIDTH, 4)).astype(int))
    library.WebPAnimDecoderDelete(player)
    return np.array(frames)


def played(movie):
    """Frames of straight RGBA. FFmpeg reads VP9's alpha only through libvpx."""
    if movie.endswith(".webp"):
        return played_webp(movie)
    decoder = ["-c:v", "libvpx-vp9"] if movie.endswith(".webm") else []
    result = subprocess.run(
        ["ffmpeg", "-v", "warning", *decoder, "-i", movie, "-fps_mode", "passthrough",
         "-sws_flags", "accurate_rnd+full_chroma_int", "-pix_fmt", "rgba", "-f", "rawvideo", "-"],
        capture_output=True, check=True)
    assert not result.stderr, result.stderr
    return np.frombuffer(result.stdout, np.uint8).reshape(-1, HEIGHT, WIDTH, 4).astype(int)


def riff_chunks(movie):
    data = Path(movie).read_bytes()
    assert int.from_bytes(data[4:8], "little") == len(data) - 8
    start = 12
    while start < len(data):
        size = int.from_bytes(data[start + 4:start + 8], "little")
        yield data[start:start + 4], data[start + 8:start + 8 + size]
        start += 8 + size + size % 2
    assert start == len(data)


def delays_ms(movie):
    if movie.endswith(".webp"):
        return [int.from_bytes(data[12:15], "little")
                for name, data in riff_chunks(movie) if name == b"ANMF"]
    report = subprocess.check_output(
        ["ffprobe", "-v", "error", "-min_delay", "0", "-show_packets", "-of", "json", movie])
    return [10 * packet["duration"] for packet in json.loads(report)["packets"]]


def write_frames(frames):
    for number, frame in enumerate(frames, 1):
        write_picture(f"frames/f.{number}.png", frame)


def gradient():
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    return np.dstack([20 + 3 * x, 30 + 4 * y, 200 - x - y])


class WebMovies(Case):
    def test_each_shows_the_frames_in_their_colours(self):
        colours = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (128, 128, 128), (255, 255, 255)]
        write_frames(np.full((HEIGHT, WIDTH, 3), colour) for colour in colours)
        self.succeed(f"encode frames {ALL}")
        for extension in FORMATS:
            with self.subTest(extension):
                means = played(f"out/a.{extension}")[..., :3].mean(axis=(1, 2))
                np.testing.assert_allclose(means, colours, atol=3)
        stream = probe("out/a.webm")
        self.assertEqual([stream[key] for key in ("codec_name", "color_space", "color_primaries",
                                                  "color_transfer", "color_range",
                                                  "chroma_location")],
                         ["vp9", "bt709", "bt709", "bt709", "tv", "left"])

    def test_gif_and_webp_loop_for_ever_and_keep_the_duration(self):
        write_frames(np.full((4, 5, 3), 8 * number) for number in range(25))
        for fps in (12.5, 24, 60, 240):
            self.succeed(f"encode frames --fps {fps} -o a.gif -o a.webp")
            for movie, tick, shortest in (("a.gif", 10, 20), ("a.webp", 1, 11)):
                with self.subTest(movie, fps=fps):
                    delays = delays_ms(movie)
                    self.assertAlmostEqual(sum(delays), 25000 / fps, delta=tick / 2)
                    self.assertGreaterEqual(min(delays), shortest)
                    self.assertEqual(len(delays) == 25, 1000 / fps >= shortest)
        self.assertIn(b"NETSCAPE2.0\x03\x01\0\0", Path("a.gif").read_bytes())
        self.assertEqual(dict(riff_chunks("a.webp"))[b"ANIM"][4:], b"\0\0")

    def test_what_is_still_does_not_flicker_and_a_late_colour_is_right(self):
        frames = [gradient() for _ in range(6)]
        frames[3][4:12, 4:12] = (250, 250, 10)
        write_frames(frames)
        self.succeed("encode frames -o a.gif -o a.webp")
        for movie in ("a.gif", "a.webp"):
            with self.subTest(movie):
                shown = played(movie)[..., :3]
                self.assertEqual(np.ptp(shown[:, :, 24:], axis=0).max(), 0)
                np.testing.assert_allclose(shown[3, 6:10, 6:10].mean(axis=(0, 1)), (250, 250, 10),
                                           atol=4)
                self.assertLess(np.abs(shown[4] - frames[4]).mean(), 4)

    def test_a_gif_of_many_colours_does_not_band(self):
        frames = [np.roll(gradient(), turn, axis=2) for turn in range(3)]
        write_frames(frames)
        self.succeed("encode frames -o a.gif")
        error = (played("a.gif")[..., :3] - frames)[:, 4:-4, 4:-4]
        in_blocks = error.reshape(3, -1, 4, error.shape[2] // 4, 4, 3).mean(axis=(2, 4))
        # Without dither, a block's mean would be nearly as far out as its pixels.
        self.assertLess(in_blocks.std(), error.std() / 3)
        self.assertLess(in_blocks.std(), 2)

    def test_water_keeps_its_alpha_in_render_and_encode(self):
        self.succeed("render shot.yaml --pass water=frames/w.#.png")
        alpha = [pixels(f"frames/w.{number}.png", oiio.UINT8)[..., 3] for number in range(1, 5)]
        self.assertGreater(np.std(alpha), 20)
        for extension in ("webm", "webp"):
            self.succeed(f"render shot.yaml --set output.crf=4 --pass water=a.{extension}")
            self.succeed(f"encode frames --set output.crf=4 -o b.{extension}")
            for movie in (f"a.{extension}", f"b.{extension}"):
                with self.subTest(movie):
                    self.assertLess(np.abs(played(movie)[..., 3] - alpha).mean(), 1)

    def test_a_movie_without_alpha_refuses_water_and_names_those_with_it(self):
        for words in ("w.mp4", "w.gif", "w.mov --set output.codec=prores_hq",
                      "w.mp4 --movies store"):
            with self.subTest(words):
                self.assertRegex(self.refuse(f"render shot.yaml --pass water={words}"),
                                 r"alpha of the water pass; use \.webm, \.webp, .*prores_4444")

    def test_a_repeat_and_a_join_give_the_same_bytes(self):
        render = f"render shot.yaml {ALL} --pass water=out/water.webm"
        self.succeed(render)
        direct = contents("out")
        for steps in ([""], ["--movies store --frames 3-4", "--movies store --resume",
                             "--movies join"]):
            shutil.rmtree("out")
            for step in steps:
                self.succeed(f"{render} {step}")
            self.assertEqual(contents("out"), direct)

    def test_sealed_files_play_and_resume_mends_only_the_damaged(self):
        render = f"render shot.yaml {ALL} --resume"
        self.succeed(render)
        whole = contents("out")
        for extension in FORMATS:
            with self.subTest(extension):
                movie = Path(f"out/a.{extension}")
                self.assertEqual(len(played(str(movie))), 4)
                data = bytearray(movie.read_bytes())
                data[len(data) // 2] ^= 1
                movie.write_bytes(data)
                before = {file: file.stat().st_ino for file in Path("out").iterdir()}
                self.succeed(render)
                self.assertEqual([file for file in before if file.stat().st_ino != before[file]],
                                 [movie])
                self.assertEqual(contents("out"), whole)
        self.assertEqual(len(delays_ms("out/a.webp")), 4)

    def test_crf_sets_the_size_and_the_preset_reaches_the_encoder(self):
        def made_with(setting):
            # A slow fade gives a GIF small changes, which are all that its crf can leave out.
            self.succeed(f"render shot.yaml {ALL} --set output.{setting} --set",
                         "background.exposure_stops={1: 0, 4: -0.3}")
            return contents("out")

        usual, coarse, slow = map(made_with, ("crf=18", "crf=40", "encoder_preset=slow"))
        for name, data in usual.items():
            with self.subTest(name):
                self.assertLess(len(coarse[name]), len(data))
                # The seals always differ, and a GIF has no presets.
                self.assertEqual(slow[name][:-100] == data[:-100], name == "a.gif")

    def test_only_webm_needs_an_even_size(self):
        render = "render shot.yaml --frames 1 --set resolution=[33,17]"
        self.assertIn("34x18 works", self.refuse(f"{render} -o a.webm"))
        self.succeed(f"{render} -o a.gif -o a.webp")
        self.assertEqual(pixels("a.webp").shape[:2], (17, 33))
        self.assertEqual(probe("a.gif")["width"], 33)
