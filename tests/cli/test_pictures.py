"""Pictures as other programs write them, and the EXRs that are made from them."""

import struct
import subprocess
import zlib
from pathlib import Path

import numpy as np
import OpenImageIO as oiio

from case import Case, pixels, recorded_shot, spec
from dry_pane import DRY_PANE, DryPane, light_of

ACESCG = "0.713,0.293,0.165,0.83,0.128,0.044,0.32168,0.33767"
ORANGE = "--pattern constant:color=0.8,0.4,0.2 64x32 3"
# 204, 102, 51 in Display P3, as sRGB.
P3_ORANGE = light_of(np.array([219, 94, 31]) / 255)


def run(words):
    subprocess.run(words.split(), check=True)


def oiiotool(words):
    run(f"oiiotool {words}")


def ffmpeg(words):
    run(f"ffmpeg -nostdin -v error -y {words}")


def display_p3_profile():
    def tag(kind, *numbers):
        return kind + bytes(4) + b"".join(struct.pack(">i", round(n * 65536)) for n in numbers)

    curve = tag(b"para", 3, 2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
    tags = {b"rXYZ": tag(b"XYZ ", 0.51512, 0.2412, -0.00105),
            b"gXYZ": tag(b"XYZ ", 0.29198, 0.69225, 0.04189),
            b"bXYZ": tag(b"XYZ ", 0.1571, 0.06657, 0.78407),
            b"rTRC": curve, b"gTRC": curve, b"bTRC": curve}
    table, body = struct.pack(">I", len(tags)), b""
    for name, data in tags.items():
        table += name + struct.pack(">II", 132 + 12 * len(tags) + len(body), len(data))
        body += data
    header = struct.pack(">I4xB3x12s12x4s88x", 128 + len(table + body), 4, b"mntrRGB XYZ ", b"acsp")
    return header + table + body


def write_luminance_chroma(path, luminance, red_chroma, blue_chroma):
    """4x4 and uncompressed, with chroma at every other pixel."""
    def attribute(name, kind, data):
        return f"{name}\0{kind}\0".encode() + struct.pack("<i", len(data)) + data

    channels = b"".join(name + b"\0" + struct.pack("<4i", 1, 0, step, step)
                        for name, step in ((b"BY", 2), (b"RY", 2), (b"Y", 1)))
    window = struct.pack("<4i", 0, 0, 3, 3)
    header = b"".join([
        struct.pack("<2i", 20000630, 2), attribute("channels", "chlist", channels + b"\0"),
        attribute("compression", "compression", b"\0"), attribute("dataWindow", "box2i", window),
        attribute("displayWindow", "box2i", window), attribute("lineOrder", "lineOrder", b"\0"),
        b"\0"])
    table, body = b"", b""
    for y in range(4):
        chroma = [blue_chroma] * 2 + [red_chroma] * 2 if y % 2 == 0 else []
        row = np.array(chroma + [luminance] * 4, "<f2").tobytes()
        table += struct.pack("<Q", len(header) + 32 + len(body))
        body += struct.pack("<2i", y, len(row)) + row
    Path(path).write_bytes(header + table + body)


def channels_in(path):
    """Of all the parts, by name."""
    picture, part = oiio.ImageInput.open(path), 0
    found: dict[str, object] = {}
    while picture.seek_subimage(part, 0):
        values = picture.read_image(oiio.FLOAT)
        found |= {name: values[..., c] for c, name in enumerate(picture.spec().channelnames)}
        part += 1
    return found


class Reading(DryPane):
    def test_every_format_gives_its_colour(self):
        own = "bmp dpx gif heic avif ico iff jp2 ppm rla sgi tga".split()
        oiiotool(f"{ORANGE} -d uint8 -o a.png " + " ".join(f"-o a.{kind}" for kind in own))
        ffmpeg("-i a.png b.bmp b.tga -pix_fmt gbrp10le b.dpx -cpu-used 8 b.avif")
        planes = b"".join(bytes([code]) * 64 * 32 for code in (204, 102, 51))
        header = struct.pack(">4sH6xHIIHH14x", b"8BPS", 1, 3, 32, 64, 8, 3)
        Path("a.psd").write_bytes(header + planes)
        for name in [f"a.{kind}" for kind in own] + "a.psd b.bmp b.tga b.dpx b.avif".split():
            with self.subTest(name):
                self.assert_colour(name, light_of(np.array([0.8, 0.4, 0.2])), 0.015)

    def test_alpha_is_straight_where_the_format_says_so(self):
        Path("raw").write_bytes(bytes([204, 204, 204, 128]) * 64 * 32)
        names = [f"a.{kind}" for kind in ("bmp", "tga", "sgi", "dpx")]
        ffmpeg("-f rawvideo -pix_fmt rgba -s 64x32 -i raw " + " ".join(names))
        oiiotool("--no-autopremult a.tga -o a.jp2")
        for name in [*names, "a.jp2"]:
            with self.subTest(name):
                self.assert_colour(name, [light_of(0.8) * 128 / 255] * 3, 0.01)

    def test_the_padding_of_a_bmp_is_not_alpha(self):
        Path("raw").write_bytes(bytes([255, 0, 0, 0]) * 64 * 32)
        ffmpeg("-f rawvideo -pix_fmt rgba -s 64x32 -i raw a.bmp")
        self.assert_colour("a.bmp", [1, 0, 0])

    def test_a_dpx_of_odd_width_has_padded_rows(self):
        oiiotool("--pattern constant:color=0.8,0.4,0.2 67x35 3 -d uint16 -o a.png -o own16.dpx "
                 "-d uint8 -o own8.dpx")
        ffmpeg("-i a.png -pix_fmt rgb24 8.dpx -pix_fmt gbrp12le 12.dpx -pix_fmt rgb48le 16.dpx")
        for name in ("own8", "own16", "8", "12", "16"):
            with self.subTest(name):
                self.assert_colour(f"{name}.dpx", light_of(np.array([0.8, 0.4, 0.2])), 0.01)

    def test_film_scans_are_logarithmic(self):
        white, grey, black = (code / 1023 for code in (685, 470, 95))
        oiiotool(f"--pattern constant:color={white},{grey},{black} 64x32 3 -d uint10 "
                 "--iscolorspace KodakLog -o a.dpx")
        self.assert_colour("a.dpx", [1, 0.183, 0])
        header = bytearray(2048)
        struct.pack_into(">5I", header, 0, 0x802A5FD7, 2048, 1024, 1024, 0)
        header[193] = 3
        for c in range(3):
            struct.pack_into(">3Bx2I", header, 196 + 28 * c, 0, c + 1, 10, 64, 32)
        header[681] = 5
        pixel = struct.pack(">I", 685 << 22 | 470 << 12 | 95 << 2)
        Path("a.cin").write_bytes(header + pixel * 64 * 32)
        self.assert_colour("a.cin", [1, 0.183, 0])

    def test_a_webp_has_its_profile_and_orientation(self):
        def chunk(name, data):
            return name + struct.pack("<I", len(data)) + data + bytes(len(data) % 2)

        oiiotool(f"{ORANGE} -d uint8 -o a.png")
        ffmpeg("-i a.png -c:v libwebp -lossless 1 a.webp")
        exif = b"II*\0" + struct.pack("<IHHHIII", 8, 1, 0x112, 3, 1, 6, 0)
        Path("a.webp").write_bytes(chunk(b"RIFF", b"".join([
            b"WEBP", chunk(b"VP8X", bytes([0x28, 0, 0, 0, 63, 0, 0, 31, 0, 0])),
            chunk(b"ICCP", display_p3_profile()), Path("a.webp").read_bytes()[12:],
            chunk(b"EXIF", exif)])))
        Path("upright").mkdir()
        Path("a.webp").rename("upright/1.webp")
        self.succeed("encode upright -o a.exr")
        self.assertEqual(pixels("a.exr").shape, (64, 32, 3))
        np.testing.assert_allclose(pixels("a.exr")[0, 0], P3_ORANGE, atol=0.004)

    def test_an_avif_has_its_colour_tags(self):
        oiiotool(f"{ORANGE} -d uint8 -o a.png")
        ffmpeg("-i a.png -cpu-used 8 -color_primaries smpte432 -color_trc iec61966-2-1 "
               "-pix_fmt yuv444p -colorspace smpte170m a.avif")
        self.assert_colour("a.avif", P3_ORANGE, 0.015)

    def test_an_avif_keeps_more_than_eight_bits(self):
        oiiotool("--pattern fill:left=0.4,0.4,0.4:right=0.5,0.5,0.5 64x32 3 -d uint16 -o a.png")
        ramp = light_of(pixels("a.png"))
        for layout, codes in [("yuv444p10le", "pc"), ("yuv420p10le", "tv"), ("yuv444p12le", "pc"),
                              ("gray10le", "pc")]:
            with self.subTest(layout):
                ffmpeg(f"-i a.png -cpu-used 8 -crf 0 -color_trc iec61966-2-1 -pix_fmt {layout} "
                       f"-vf scale=out_range={codes} -color_range {codes} a.avif")
                picture = self.read("a.avif")
                self.assertGreater(len(np.unique(picture[0, :, 1])), 56)
                np.testing.assert_allclose(picture, ramp, atol=0.003)

    def test_a_jpeg_needs_all_its_scans_but_no_end_marker(self):
        oiiotool("plate.png -o a.jpg --attrib jpeg:progressive 1 -o b.jpg")
        for name in ("a.jpg", "b.jpg"):
            whole = Path(name).read_bytes()
            Path("open.jpg").write_bytes(whole[:-2])
            np.testing.assert_array_equal(self.read("open.jpg"), self.read(name))
            for end in (-20, whole.rindex(b"\xff\xda"), len(whole) // 2):
                Path("cut.jpg").write_bytes(whole[:end])
                self.assertIn("cut short", self.refuse("encode cut.jpg -o x.png"))

    def test_the_beauty_is_found_in_any_part(self):
        grey = "--pattern constant:color=1,1,1 64x32 3"
        oiiotool(f"{grey} --chnames v.AO.R,v.AO.G,v.AO.B {ORANGE} "
                 "--chnames v.Combined.R,v.Combined.G,v.Combined.B --siappend -o layers.exr")
        oiiotool(f"{grey} --attrib oiio:subimagename diffuse {ORANGE} "
                 "--attrib oiio:subimagename rgba --siappend -o named.exr")
        for name in ("layers.exr", "named.exr"):
            self.assert_colour(name, [0.8, 0.4, 0.2])

    def test_an_exr_of_luminance_and_chroma(self):
        luminance = 0.2126 * 0.8 + 0.7152 * 0.4 + 0.0722 * 0.2
        write_luminance_chroma("a.exr", luminance, 0.8 / luminance - 1, 0.2 / luminance - 1)
        self.assert_colour("a.exr", [0.8, 0.4, 0.2], 0.002)

    def test_acescg_by_tag_or_by_name(self):
        oiiotool("--pattern constant:color=0.4,0.2,0.1 64x32 3 -o plain.exr "
                 "--attrib colorInteropID lin_ap1_scene -o a.exr "
                 "--attrib colorInteropID ocio:acescct_ap1_scene -o log.exr")
        self.assert_colour("a.exr", [0.549, 0.175, 0.080])
        self.assert_colour("plain.exr --set background.color_space=acescg", [0.549, 0.175, 0.080])
        self.assertIn("acescct_ap1_scene", self.refuse("encode log.exr -o x.png"))

    def test_a_cube_lies_beside_the_shot_and_is_an_input(self):
        def write_table(top):
            Path("in/a.cube").write_text(f"LUT_1D_SIZE 2\n0 0 0\n{top} {top} {top}\n")

        Path("in").mkdir()
        Path("in/shot.yaml").write_text(
            DRY_PANE + "background: {image: a.png, color_space: a.cube}\nresolution: [64, 32]\n")
        oiiotool(f"{ORANGE} -d uint8 -o in/a.png")
        stored = np.array([0.8, 0.4, 0.2])
        for top, light in ((0.5, light_of(stored / 2)), (4, stored * 4)):
            write_table(top)
            self.succeed("render in/shot.yaml --frames 1 --resume -o a.exr")
            np.testing.assert_allclose(pixels("a.exr")[9, 9], light, rtol=2e-3)
        self.assertIn(str(Path("in/a.cube").absolute()), recorded_shot("a.exr"))
        Path("link.exr").symlink_to("in/a.cube")
        self.assertIn("overwrite", self.refuse("preview in/shot.yaml -o link.exr"))

    def test_a_built_in_config_is_not_taken_for_a_file(self):
        self.assertRegex(self.refuse("preview shot.yaml -o a.png --set color.config=ocio://default "
                                     "--set color.view=none"), "came with OpenColorIO|no view")

    def test_a_whole_file_that_the_library_cannot_decode_is_not_called_damaged(self):
        zipped = struct.pack(">4sH6xHIIHH12xH", b"8BPS", 1, 3, 1, 1, 8, 3, 2)
        Path("a.psd").write_bytes(zipped + zlib.compress(b"abc"))
        self.assertIn("cannot read this kind of psd", self.refuse("encode a.psd -o x.png"))

    def test_a_cube_map_is_refused(self):
        oiiotool("--pattern constant:color=1,1,1 16x96 3 -o a.exr")
        stored = Path("a.exr").read_bytes()
        envmap = b"envmap\0envmap\0\1\0\0\0\1"
        Path("a.exr").write_bytes(stored[:8] + envmap + stored[8:])
        self.assertIn("cube map",
                      self.refuse("preview dry.yaml -o x.png --set background.image=a.exr"))

    def test_a_sequence_on_twos_holds(self):
        for number in (1, 3, 5):
            oiiotool(f"--pattern constant:color={number},0,0 16x16 3 -o f.{number}.exr")
        render = "render dry.yaml --set background.image=f.#.exr -o out.#.exr"
        self.assertIn("missing frames: 2,4", self.refuse(render))
        self.succeed(f"{render} --set background.run_out=hold")
        self.assertEqual([pixels(f"out.{n}.exr")[8, 8, 0] for n in range(1, 6)], [1, 1, 3, 3, 5])


class Writing(DryPane):
    ATTRIBUTES = {
        "smpte:TimeCode": ("timecode", (0x03000506, 0)),
        "smpte:KeyCode": ("keycode", (1, 2, 3, 4, 5, 4, 64)),
        "reelName": ("string", "A001 <C002>"),
        "DateTime": ("string", "2020:02:03 04:05:06"),
        "lens": ("string", "35 mm"),
        "iso": ("int", 800),
        "focus": ("float", 2.5),
        "captureRate": ("rational", (48000, 1001)),
        "worldToCamera": ("matrix", tuple(float(n) for n in range(16))),
        "sensor": ("float2", (24.0, 18.0)),
        "crew": ("string[2]", ("Ann", "Bo")),
    }

    def write_plate(self, pixel_aspect=1.0):
        plate = np.random.RandomState(1).uniform(0.02, 0.5, (32, 64, 3)).astype(np.float16)
        plate[4:8, 4:8], plate[4:8, 20:24], plate[4:8, 40:44] = np.eye(3) * 20
        plate[20, 20] = -0.01, 0.02, -0.005
        header = oiio.ImageSpec(64, 32, 3, oiio.HALF)
        header.attribute("chromaticities", "float[8]", tuple(map(float, ACESCG.split(","))))
        header.attribute("PixelAspectRatio", pixel_aspect)
        for name, (kind, value) in self.ATTRIBUTES.items():
            header.attribute(name, kind, value)
        for number in (1, 2):
            file = oiio.ImageOutput.create("exr")
            self.assertTrue(file.open(f"plate.{number}.exr", header) and file.write_image(plate))
            file.close()
        return plate.astype(np.float32)

    def render(self, options):
        self.succeed("render dry.yaml --frames 1 --set background.image=plate.#.exr " + options)

    def assert_within_rounding(self, ours, plate, steps=1):
        """Half floats have 11 bits. A channel that is 0 may be off by a millionth of the others."""
        slack = steps * 2**-11 * np.abs(plate) + 1e-6 * np.abs(plate).max()
        self.assertLessEqual((np.abs(ours - plate) / slack).max(), 1)

    def test_an_acescg_plate_returns_with_its_metadata(self):
        for pixel_aspect in (1.0, 2.0):
            with self.subTest(pixel_aspect):
                plate = self.write_plate(pixel_aspect)
                self.render("-o a.exr --set output.color_space=acescg --set passes=[sharp,id]")
                self.assert_within_rounding(pixels("a.exr")[..., :3], plate)
                ours, theirs = spec("a.exr"), spec("plate.1.exr")
                self.assertEqual(ours.getattribute("colorInteropID"), "lin_ap1_scene")
                for name in [*self.ATTRIBUTES, "chromaticities", "PixelAspectRatio"]:
                    self.assertIsNotNone(theirs.getattribute(name), name)
                    self.assertEqual(ours.getattribute(name), theirs.getattribute(name), name)
                kinds = [{(item.name, str(item.type)) for item in header.extra_attribs
                          if item.name in self.ATTRIBUTES} for header in (ours, theirs)]
                self.assertEqual(*kinds)

    def test_another_resolution_has_square_pixels(self):
        self.write_plate(2.0)
        self.render("-o a.exr --set resolution=64x16")
        self.assertEqual(pixels("a.exr").shape, (16, 64, 3))
        self.assertEqual(spec("a.exr").getattribute("PixelAspectRatio"), 1)

    def test_encode_reads_back_every_space_and_pass(self):
        plate = self.write_plate()
        tags = {"linear": "rec709", "aces2065_1": "ap0", "linear_rec2020": "rec2020"}
        for space, tag in tags.items():
            with self.subTest(space):
                self.render(f"-o a.exr --pass sharp=b.exr --resume "
                            f"--set output.color_space={space}")
                self.assertEqual(spec("b.exr").getattribute("colorInteropID"), f"lin_{tag}_scene")
                self.succeed("encode b.exr -o c.exr --set output.color_space=acescg")
                self.assertLess((np.abs(pixels("c.exr") - plate).max(2) / plate.max(2)).max(), 2e-3)
                self.assertEqual(spec("c.exr").getattribute("reelName"), "A001 <C002>")


class Compression(Case):
    def test_only_light_is_ever_lossy(self):
        found = {}
        for method in ("zip", "piz", "none", "dwaa"):
            self.succeed("render shot.yaml --frames 1 --resume -o a.exr --pass stmap=b.exr --set "
                         f"passes=[id,dry,mask,normal,stmap] --set output.compression={method}")
            self.assertEqual(spec("a.exr").getattribute("compression"), method)
            found[method] = channels_in("a.exr") | {"own file": pixels("b.exr")}
        self.assertGreater(found["zip"]["id.Y"].max(), 0)
        for method, channels in found.items():
            for name, exact in found["zip"].items():
                lossy = method == "dwaa" and name.removeprefix("dry.") in ("R", "G", "B")
                self.assertEqual(np.array_equal(channels[name], exact), not lossy, (method, name))
                np.testing.assert_allclose(channels[name], exact, atol=0.05)
        self.succeed("encode a.exr -o c.exr")
        np.testing.assert_array_equal(pixels("c.exr")[..., 0], found["dwaa"]["R"])
