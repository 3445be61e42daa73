#include "support/plates.h"

namespace rainshot {
namespace {

using testing::HasSubstr;

constexpr const char* b_frames =
    "-c:v libx264 -qp 4 -x264-params keyint=12:bframes=3:b-adapt=0:scenecut=0";

TEST_F(Plates, EveryContainerAndGopIsExactInAnyOrder) {
    ffmpeg(
        fmt::format("{0} {1} a.mp4 {1} a.mkv {1}:open-gop=1 open.mp4 {1}:open-gop=1 open.mkv "
                    "{1} -output_ts_offset 7.3 late.mp4 {1} -output_ts_offset 7.3 late.mkv "
                    "{1} -movflags frag_keyframe+empty_moov fragments.mp4 {1} file:take:1.mp4 "
                    "-c:v libx265 -x265-params log-level=none:keyint=12:qp=4:scenecut=0 hevc.mp4 "
                    "-c:v libvpx-vp9 -lossless 1 -g 12 a.webm -c:v prores a.mov -c:v ffv1 a.avi "
                    "-c:v mpeg2video -q:v 1 -bf 2 a.mxf",
                    counter(), b_frames));
    for (const std::string& name : names_in(folder.path())) {
        SCOPED_TRACE(name);
        EXPECT_EQ(clip_of(name).rate, FrameRate());
        expect_counts(open(name), run_of(0, 48));
    }
}

TEST_F(Plates, ATrimmedMovieStartsWhereItWasCut) {
    ffmpeg(fmt::format("{} {} a.mp4", counter(), b_frames));
    ffmpeg("-ss 0.625 -i a.mp4 -c copy trimmed.mp4");
    expect_counts(open("trimmed.mp4", {.first_frame = 1001}), run_of(15, 33));
}

TEST_F(Plates, RoundedTimestampsKeepAnNtscRateAndOneFrameIsAMovie) {
    ffmpeg(fmt::format("{0} {1} a.mkv {1} -frames:v 1 one.mp4", counter("24000/1001"), b_frames));
    EXPECT_EQ(clip_of("a.mkv").rate, FrameRate::parse("23.976"));
    expect_counts(open("a.mkv"), run_of(0, 48));
    expect_counts(open("one.mp4"), {0});
}

TEST_F(Plates, AVariableRateHoldsEachPictureUntilTheNext) {
    const std::string gap =
        fmt::format("-vf 'select=not(between(n\\,10\\,14))' -vsync vfr {}", b_frames);
    ffmpeg(fmt::format("{0} {1} a.mp4 {1} a.mkv", counter(), gap));
    std::vector<int> counts = run_of(0, 48);
    std::fill_n(counts.begin() + 10, 5, 9);
    for (const char* name : {"a.mp4", "a.mkv"}) {
        const Footage footage = open(name);
        expect_counts(footage, counts);
        EXPECT_EQ(footage.identity(10), footage.identity(15));
        EXPECT_NE(footage.identity(15), footage.identity(16));
    }
}

TEST_F(Plates, AMovieKeepsItsSpeedAtAnotherRate) {
    ffmpeg(fmt::format("{} {} a.mp4", counter(), b_frames));
    for (const int rate : {12, 30, 48}) {
        std::vector<int> counts = run_of(0, 2 * rate);
        for (int& count : counts) count = count * 24 / rate;
        expect_counts(open("a.mp4", {}, FrameRate{rate, 1}), counts);
    }
}

TEST_F(Plates, DamageIsAnError) {
    ffmpeg(
        fmt::format("-f lavfi -i testsrc2=s=160x120:r=24:d=1 {0} a.mp4 {0} a.mkv {0} -movflags "
                    "faststart fast.mp4 -c:v mjpeg a.avi -c:v prores a.mov",
                    b_frames));
    for (const std::string& name : names_in(folder.path())) {
        std::string bytes = bytes_of(folder / name);
        for (const size_t kept : {size_t{40}, bytes.size() / 2, bytes.size() * 49 / 50}) {
            folder.write("cut-" + name, bytes.substr(0, kept));
            testing::internal::CaptureStderr();
            EXPECT_THAT(refusal("cut-" + name), HasSubstr(name + ": ")) << kept;
            EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
        }
        std::fill_n(bytes.begin() + std::ssize(bytes) / 2, bytes.size() / 8, '\0');
        folder.write(name, bytes);
        EXPECT_THAT(refusal(name), HasSubstr("cut short")) << name;
    }
}

TEST_F(Plates, WhatCannotBeReadRightIsRefusedByName) {
    ffmpeg(counter() +
           " a.mp4 -color_trc log100 log.mp4 -color_primaries smpte428 xyz.mp4 -colorspace "
           "bt2020c constant.mp4 -f hls list.m3u8");
    ffmpeg("-f lavfi -i sine=d=0.1 sound.mp4");
    folder.write("list.mp4", "ffconcat version 1.0\nfile a.mp4\n");
    EXPECT_THAT(refusal("log.mp4"), HasSubstr("log100"));
    EXPECT_THAT(refusal("xyz.mp4"), HasSubstr("primaries smpte428"));
    EXPECT_THAT(refusal("constant.mp4"), HasSubstr("matrix bt2020c"));
    EXPECT_THAT(refusal("list.m3u8"), HasSubstr("nor a whole movie"));
    EXPECT_THAT(refusal("sound.mp4"), HasSubstr("no video"));
    EXPECT_THAT(refusal("list.mp4"), HasSubstr("list.mp4: "));
    EXPECT_EQ(count_in(open("log.mp4", {.colour_space = "srgb"}), 1), 0);
}

}  // namespace
}  // namespace rainshot
