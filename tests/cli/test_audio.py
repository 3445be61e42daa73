"""Sound in movies: in step with the frames, and as long as they are."""

from pathlib import Path
from wave import open as open_wave

import numpy as np

from case import Case, write_picture
from sound import channels, ffmpeg, pitch_of, rms, samples, sound_stream, tones

PER_FRAME = 2000  # Samples, at 48 kHz and 24 frames a second.
SWEEP = "aevalsrc=0.5*sin(2*PI*(200+400*t)*t):d=2:s=48000"
PLATE = "-f lavfi -i testsrc2=s=64x36:r=24:d=2"


class Audio(Case):
    def render(self, plate, frames, movie, extra=""):
        self.succeed(f"render shot.yaml --set background.image={plate} --frames {frames} "
                     f"--set background.first_frame=1001 --set frames=1001-1048 "
                     f"--set rain.rate_mm_per_hour=0 --quality draft -o {movie} {extra}")

    def assert_plays(self, movie, codec, source, indices, tolerance):
        """`indices` count frames from the start of `source`. One sample out is an error of 0.03."""
        expected = samples(source)[:48 * PER_FRAME].reshape(-1, PER_FRAME)[indices].ravel()
        stream = sound_stream(movie)
        self.assertEqual((stream["codec_name"], stream["duration_ts"]), (codec, len(expected)))
        error = samples(movie)[:len(expected)] - expected
        self.assertLessEqual(np.sqrt(np.mean(error ** 2)), tolerance)

    def test_aac_is_copied_from_any_frame(self):
        ffmpeg(f"{PLATE} -f lavfi -i {SWEEP} -c:a aac -aac_pns 0 plate.mp4")
        for first, movie in ((0, "a.mp4"), (17, "a.mp4"), (30, "a.mov")):
            self.render("plate.mp4", f"{1001 + first}-{1005 + first}", movie)
            self.assert_plays(movie, "aac", "plate.mp4", range(first, first + 5), 1e-6)

    def test_pcm_is_kept_in_a_mov_and_encoded_for_an_mp4_across_gaps(self):
        ffmpeg(f"{PLATE} -f lavfi -i {SWEEP} -c:a pcm_s24le plate.mov")
        self.render("plate.mov", "1011-1013,1031-1032", "a.mov", "-o a.mp4")
        self.assert_plays("a.mov", "pcm_s24le", "plate.mov", [10, 11, 12, 30, 31], 0)
        self.assert_plays("a.mp4", "aac", "plate.mov", [10, 11, 12, 30, 31], 0.01)

    def test_sound_that_starts_after_the_picture_stays_late(self):
        ffmpeg(f"{PLATE} -itsoffset 0.125 -f lavfi -i {SWEEP} -c:a pcm_s16le plate.mkv")
        self.render("plate.mkv", "1001-1006", "a.mov")
        expected = np.append(np.zeros(3 * PER_FRAME), samples("plate.mkv")[:3 * PER_FRAME])
        np.testing.assert_array_equal(samples("a.mov"), expected)

    def test_a_plate_without_sound_or_mute_gives_a_silent_movie(self):
        ffmpeg(f"{PLATE} silent.mp4")
        ffmpeg(f"{PLATE} -f lavfi -i {SWEEP} plate.mp4")
        self.render("silent.mp4", "1001", "a.mp4")
        self.render("plate.mp4", "1001", "b.mp4", "--set output.mute=true")
        self.assertEqual([sound_stream("a.mp4"), sound_stream("b.mp4")], [None, None])

    def test_a_separate_file_starts_at_the_first_frame_and_ends_in_silence(self):
        ffmpeg(f"-f lavfi -i {SWEEP} a.wav")
        self.succeed("render shot.yaml --frames 3-4 -o a.mov --set output.audio=a.wav")
        self.assert_plays("a.mov", "pcm_s16le", "a.wav", [2, 3], 0)
        for number in range(1001, 1051):
            write_picture(f"frames/f.{number}.png", np.zeros((16, 16, 3)))
        self.succeed("encode frames -o b.mov --set output.audio=a.wav")
        np.testing.assert_array_equal(samples("b.mov"),
                                      np.append(samples("a.wav"), np.zeros(2 * PER_FRAME)))

    def test_unusual_rates_and_channels_reach_an_mp4(self):
        ffmpeg(f"-f lavfi -i {SWEEP} -ar 96000 -ac 4 a.wav")
        self.succeed("render shot.yaml -o a.mp4 --set output.audio=a.wav --set fps=29.97")
        stream = sound_stream("a.mp4")
        self.assertEqual((stream["sample_rate"], stream["channels"]), ("48000", 4))
        self.assertAlmostEqual(stream["duration_ts"], 4 * 48000 * 1001 / 30000, delta=1)

    def test_what_is_not_a_local_file_of_sound_is_refused(self):
        ffmpeg(f"{PLATE} silent.mp4")
        ffmpeg(f"-f lavfi -i {SWEEP} real.wav")
        Path("list.wav").write_text("ffconcat version 1.0\nfile real.wav\n")
        Path("list.m3u8").write_text("#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\nreal.wav\n"
                                     "#EXT-X-ENDLIST\n")
        for file, part in {"silent.mp4": "has no sound", "list.wav": "cannot read its sound",
                           "list.m3u8": "cannot read its sound",
                           "file:real.wav": "no such file"}.items():
            self.assertIn(part, self.refuse(f"encode plate.png -o a.mp4 --set output.audio={file}"))


class OrdinarySound(Case):
    def play(self, file, movie, frames=24):
        """Under a movie of that many frames."""
        for number in range(frames):
            write_picture(f"frames/f.{number}.png", np.zeros((16, 16, 3)))
        self.succeed(f"encode frames -o {movie} --set output.audio={file}")
        return channels(movie)

    def test_formats_open(self):
        for file in ("a.wv", "a.wma", "a.ac3", "a.au", "a.opus", "a.flac", "a.aac", "a.mka"):
            with self.subTest(file):
                ffmpeg(f"{tones([440, 1000], 0.9)} {file}")
                self.assertEqual([pitch_of(each) for each in self.play(file, "a.mov")], [440, 1000])

    def test_mono_tracks_are_channels_unless_their_languages_differ(self):
        sources = f"{PLATE} {tones([440], 2)} {tones([1000], 2)} -map 0 -map 1 -map 2"
        ffmpeg(f"{sources} plate.mxf")
        for movie in ("a.mov", "a.mp4", "a.webm"):
            heard = self.play("plate.mxf", movie)
            self.assertEqual([pitch_of(each) for each in heard], [440, 1000])
        ffmpeg(f"{sources} -metadata:s:a:0 language=eng -metadata:s:a:1 language=fra dubbed.mkv")
        self.assertEqual(len(self.play("dubbed.mkv", "a.mov")), 1)

    def test_no_channel_is_lost_or_clipped(self):
        for count in (3, 4, 5, 6, 7, 8, 11, 16):
            pitches = [300 + 200 * i for i in range(count)]
            wave = 0.7 * np.sin(2 * np.pi * np.outer(np.arange(12000) / 48000, pitches))
            with open_wave("a.wav", "wb") as file:  # It labels no channel.
                file.setparams((count, 2, 48000, 0, "NONE", ""))
                file.writeframes((wave * 32767).astype("<i2").tobytes())
            for movie in ("a.mp4", "a.mov", "a.webm"):
                with self.subTest(f"{count} in {movie}"):
                    heard = self.play("a.wav", movie, 6)[:count, :12000]
                    self.assertEqual([pitch_of(each) for each in heard], pitches)
                    np.testing.assert_allclose(rms(heard), 0.7 / np.sqrt(2), rtol=0.05)
                    self.assertLess(np.abs(heard).max(), 1)

    def test_joined_files_play_through_a_change_of_rate_and_channels(self):
        write_picture("cover.png", np.random.RandomState(1).randint(0, 256, (200, 200, 3)))
        for kind, extra in (("mp3", ""), ("mp3", "-write_id3v1 1 -metadata title=a"),
                            ("mp3", "-i cover.png -map 0 -map 1"), ("aac", "")):
            with self.subTest(f"{kind} {extra}"):
                ffmpeg(f"{tones([440], 1, 44100)} {extra} a.{kind}")
                ffmpeg(f"{tones([1000, 1400], 1, 48000)} {extra} b.{kind}")
                Path(f"joined.{kind}").write_bytes(
                    Path(f"a.{kind}").read_bytes() + Path(f"b.{kind}").read_bytes())
                heard = self.play(f"joined.{kind}", "a.mp4", 48)
                self.assertEqual([pitch_of(each[:44000]) for each in heard], [440, 440])
                self.assertEqual([pitch_of(each[56000:]) for each in heard], [1000, 1400])
                self.assertGreater(rms(heard[:, 90000:96000]).min(), 0.4)

    def test_damage_is_refused_before_any_frame_is_written(self):
        for file in ("a.wav", "a.flac", "a.mp3", "a.m4a"):
            ffmpeg(f"-f lavfi -i anoisesrc=d=2:seed=1 -movflags faststart {file}")
            whole = Path(file).read_bytes()
            half = len(whole) // 2
            spoilt = {"cut short": whole[:half]}
            if file != "a.wav":
                spoilt["overwritten"] = whole[:half] + b"U" * 3000 + whole[half + 3000:]
            for how, data in spoilt.items():
                with self.subTest(f"{file} {how}"):
                    Path(file).write_bytes(data)
                    self.assertRegex(
                        self.refuse("render shot.yaml --frames 1-48 -o f.#.png -o a.mp4 "
                                    f"--set output.audio={file}"),
                        f"{file}: cannot read its sound: .*(cut short|damaged)")

    def test_a_wav_of_unknown_length_is_whole(self):
        Path("piped.wav").write_bytes(ffmpeg(f"{tones([440], 0.5)} -f wav -"))
        np.testing.assert_array_equal(self.play("piped.wav", "a.mov", 12)[0], samples("piped.wav"))
