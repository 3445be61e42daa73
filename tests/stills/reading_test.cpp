#include <lcms2.h>

#include "io/formats/footage.h"
#include "support/media.h"

namespace rainshot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Reading : public testing::Test {
protected:
    Colour first_pixel(std::string_view name) const {
        return colour_at(read_picture(folder / name).image, 0, 0);
    }
    std::string refusal(std::string_view name) const {
        return error_from([&] { read_picture(folder / name); });
    }
    void save_profile(std::string_view name, cmsHPROFILE profile) const {
        const std::unique_ptr<void, decltype(&cmsCloseProfile)> owner(profile, cmsCloseProfile);
        ASSERT_TRUE(cmsSaveProfileToFile(profile, (folder / name).c_str()));
    }

    ScratchFolder folder;
};

TEST_F(Reading, OnlyFloatFormatsAreHdr) {
    oiiotool(
        folder,
        "--pattern constant:color=0.2,1,2 16x16 3 -o a.hdr -d float -o a.tif -d uint8 -o a.webp");
    EXPECT_TRUE(read_picture(folder / "a.hdr").hdr);
    EXPECT_TRUE(read_picture(folder / "a.tif").hdr);
    EXPECT_FALSE(read_picture(folder / "a.webp").hdr);
    EXPECT_THAT(first_pixel("a.hdr"), is_colour({0.2F, 1, 2}, 0.02F));
    EXPECT_THAT(first_pixel("a.tif"), is_colour({0.2F, 1, 2}));
    EXPECT_THAT(first_pixel("a.webp"), is_colour({srgb_decode(0.2F), 1, 1}, 0.02F));
}

TEST_F(Reading, TheContentsChooseTheReaderNotTheName) {
    const auto jpeg = save(folder / "a.JPG", noise_frame(20, 10));
    folder.write("caf\u00e9?.png", bytes_of(jpeg));
    EXPECT_EQ(first_pixel("caf\u00e9?.png"), first_pixel("a.JPG"));
}

TEST_F(Reading, WhatIsNotAPictureFileIsRefusedByName) {
    save(folder / "movie.mp4", noise_frame(16, 16));
    folder.write("empty.exr", "");
    EXPECT_THAT(refusal("movie.mp4"), HasSubstr("movie.mp4: not a picture"));
    EXPECT_THAT(refusal("empty.exr"), HasSubstr("empty.exr: the picture is damaged"));
    EXPECT_THAT(refusal("absent.png"), HasSubstr("absent.png: cannot read: No such file"));
    EXPECT_THAT(refusal("."), HasSubstr("not an ordinary file"));
}

TEST_F(Reading, AUrlIsOnlyTheNameOfAFileThatIsNotThere) {
    const std::string url = "file://" + save(folder / "a.png", noise_frame(4, 4)).string();
    EXPECT_THAT(error_from([&] { read_picture(url); }), HasSubstr("No such file"));
}

TEST_F(Reading, CmykArrivesAsRgbAndItsBlackIsNotAlpha) {
    oiiotool(folder,
             "--pattern constant:color=0.6,0.4,0.2 8x8 3 -d uint8 -o rgb.tif "
             "--attrib tiff:ColorSpace CMYK -o cmyk.tif");
    EXPECT_THAT(first_pixel("cmyk.tif"), is_colour(first_pixel("rgb.tif"), 6e-3F));
}

TEST_F(Reading, TruncatedFilesAreRefusedQuietly) {
    save(folder / "a.png", noise_frame(200, 200));
    oiiotool(folder,
             "a.png -o a.hdr -o a.webp -o a.exr -o a.jpg -o a.tif "
             "-o a.bmp -o a.dpx -o a.gif -o a.heic -o a.jp2 -o a.ppm -o a.sgi -o a.tga -o a.iff");
    for (const std::string& name : names_in(folder.path())) {
        const std::string whole = bytes_of(folder / name);
        for (const size_t kept : {size_t{30}, whole.size() / 2, whole.size() * 19 / 20}) {
            folder.write(name, whole.substr(0, kept));
            testing::internal::CaptureStderr();
            EXPECT_THAT(refusal(name), HasSubstr(name + ": ")) << kept;
            EXPECT_EQ(testing::internal::GetCapturedStderr(), "") << name << kept;
        }
    }
}

TEST_F(Reading, StrayBytesInAJpegHeaderNeitherRefuseItNorHideDamage) {
    std::string bytes = bytes_of(save(folder / "a.jpg", noise_frame(200, 200)));
    bytes.insert(bytes.find("\xFF\xDB"), 3, '\0').insert(bytes.find("\xFF\xDA"), "xy");
    folder.write("stray.jpg", bytes);
    folder.write("short.jpg", bytes.substr(0, bytes.size() / 2));
    EXPECT_EQ(first_pixel("stray.jpg"), first_pixel("a.jpg"));
    EXPECT_THAT(refusal("short.jpg"), HasSubstr("damaged or cut short"));
}

TEST_F(Reading, AdobeRgbDeclaredOnlyInExifIsConverted) {
    using namespace std::string_view_literals;
    // Three directories of one entry each: the main one, EXIF's and that for interoperability.
    constexpr auto exif =
        "\xFF\xE1\0\x46"
        "Exif\0\0II*\0\x08\0\0\0"
        "\1\0\x69\x87\4\0\1\0\0\0\x1A\0\0\0\0\0\0\0"
        "\1\0\x05\xA0\4\0\1\0\0\0\x2C\0\0\0\0\0\0\0"
        "\1\0\1\0\2\0\4\0\0\0R03\0\0\0\0\0"sv;
    oiiotool(folder, "--pattern constant:color=0.6,0.4,0.2 8x8 3 -d uint8 -o plain.jpg");
    folder.write("adobe.jpg", bytes_of(folder / "plain.jpg").insert(2, exif));
    EXPECT_THAT(first_pixel("adobe.jpg"), is_colour({0.4015F, 0.1332F, 0.0245F}, 6e-3F));
}

TEST_F(Reading, AnAbsurdSizeIsRefusedFromTheHeader) {
    folder.write("a.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 60000 +X 60000\n");
    EXPECT_THAT(refusal("a.hdr"), HasSubstr("60000x60000; the most is"));
}

TEST_F(Reading, EveryExifOrientationComesOutUpright) {
    save(folder / "a.png", noise_frame(5, 3));
    // What EXIF asks of a viewer for orientations 2 to 8.
    const std::array<std::string_view, 7> turns{"--flop",     "--rotate180",
                                                "--flip",     "--transpose",
                                                "--rotate90", "--transpose --rotate180",
                                                "--rotate270"};
    std::string arguments;
    for (int i = 0; i < 7; ++i) {
        arguments += fmt::format("a.png --orientation {0} -o {0}.tif a.png {1} -o {0}.png ", i + 2,
                                 turns[i]);
    }
    oiiotool(folder, arguments);
    for (int orientation = 2; orientation <= 8; ++orientation) {
        const Image tagged = read_picture(folder / fmt::format("{}.tif", orientation)).image;
        const Image turned = read_picture(folder / fmt::format("{}.png", orientation)).image;
        ASSERT_EQ(tagged.width(), turned.width()) << orientation;
        for (int i = 0; i < 15; ++i) {
            const int x = i % turned.width();
            const int y = i / turned.width();
            ASSERT_EQ(colour_at(tagged, x, y), colour_at(turned, x, y)) << orientation;
        }
    }
}

TEST_F(Reading, GreyFillsAllChannelsAndAlphaIsOverBlackInLinearLight) {
    // oiiotool takes its colours as premultiplied: these are 0.8 at an alpha of 0.5.
    oiiotool(folder,
             "--pattern constant:color=0.4,0.4,0.4,0.5 16x16 4 -d uint16 -o a.png -o a.tif "
             "--ch Y=R,A -o grey-alpha.png --ch Y -o grey.png -d half -o grey.exr "
             "--pattern constant:color=0.8,0.8,0.8,0.5 16x16 4 --attrib oiio:UnassociatedAlpha 1 "
             "-d uint8 -o straight.tif");
    // One lossless pixel of the same.
    using namespace std::string_view_literals;
    folder.write("a.webp",
                 "\x52\x49\x46\x46\x1e\x00\x00\x00\x57\x45\x42\x50\x56\x50\x38\x4c\x11\x00\x00\x00"
                 "\x2f\x00\x00\x00\x10\x07\x50\xe6\x32\x97\xb9\x80\x81\x88\xe8\x7f\x00\x00"sv);
    const float light = srgb_decode(0.8F) / 2;
    for (const char* name : {"a.png", "a.tif", "grey-alpha.png", "straight.tif", "a.webp"}) {
        EXPECT_THAT(first_pixel(name), is_colour({light, light, light}, 0.01F)) << name;
    }
    EXPECT_THAT(first_pixel("grey.png"), testing::Each(testing::FloatEq(srgb_decode(0.4F))));
    EXPECT_THAT(first_pixel("grey.exr"), is_colour({0.4F, 0.4F, 0.4F}, 1e-3F));
}

TEST_F(Reading, AnExrDataWindowIsPlacedInItsDisplayWindow) {
    oiiotool(folder,
             "--pattern constant:color=1,2,3 4x4 3 --origin -2+3 --fullsize 8x5+0+1 -o a.exr");
    const Image image = read_picture(folder / "a.exr").image;
    ASSERT_EQ(image.width(), 8);
    ASSERT_EQ(image.height(), 5);
    for (int y = 0; y < 5; ++y) {
        for (int x = 0; x < 8; ++x) EXPECT_EQ(image[2].at(x, y), x < 2 && y >= 2 ? 3 : 0);
    }
}

TEST_F(Reading, TilesBandsAndCompressionDoNotChangeAPicture) {
    const Image source = read_picture(save(folder / "a.exr", noise_frame(45, 1100))).image;
    oiiotool(folder,
             "a.exr --compression piz -o piz.exr --compression zips -o zips.exr "
             "--attrib openexr:lineOrder decreasingY -o upwards.exr "
             "-d double -o double.tif -d half -o half.tif "
             "a.exr --fullsize 45x1100-7+30 --origin -7+30 -o moved.exr "
             "a.exr --compression zip --tile 32 48 -o tiles.exr --tile 16 512 -o tall.exr "
             "-d float -o tiles.tif --scanline -o float.exr --planarconfig separate -o planes.tif");
    for (const std::string& name : names_in(folder.path()))
        EXPECT_EQ(largest_difference(read_picture(folder / name).image, source), 0) << name;
    oiiotool(folder, "a.exr -d double --tile 32 48 -o refused.tif");
    EXPECT_THAT(refusal("refused.tif"), HasSubstr("tiles of 64-bit floats"));
}

TEST_F(Reading, AFrameHasItsAlphaPlacedAndTurnedAsItsColours) {
    oiiotool(folder,
             "--pattern constant:color=0.2,0.2,0.2,0.5 2x1 4 --origin +1+0 --fullsize 3x2+0+0 "
             "-d half -o a.exr --croptofull --orientation 6 -d float -o turned.tif "
             "a.exr --origin +50+50 -o outside.exr");
    const Frame placed = read_frame(folder / "a.exr", 1);
    EXPECT_EQ(placed.alpha.at(2, 0), 0.5F);
    EXPECT_EQ(placed.alpha.at(0, 0), 0);
    const Frame turned = read_frame(folder / "turned.tif", 1);
    EXPECT_EQ(turned.alpha.at(1, 2), 0.5F);
    EXPECT_NEAR(turned.colour[0].at(1, 2), 0.2F, 1e-3F);
    EXPECT_EQ(turned.alpha.at(0, 2), 0);
    EXPECT_EQ(largest_difference(read_frame(folder / "outside.exr", 1).colour, Image(3, 2)), 0);
}

TEST_F(Reading, APictureKeepsItsAlpha) {
    oiiotool(folder,
             "--pattern constant:color=0,0,0,0.2 2x2 4 -d uint8 -o a.png --ch R,G,B -o b.png");
    EXPECT_FLOAT_EQ(read_picture(folder / "a.png").alpha.at(1, 1), 0.2F);
    EXPECT_TRUE(read_picture(folder / "b.png").alpha.empty());
}

TEST_F(Reading, ASequenceIsAPanoramaOnlyIfItSaysSo) {
    oiiotool(folder,
             "--pattern constant:color=1,1,1 32x16 3 -o a.1.exr -o a.2.exr -o a.png "
             "-oenv b.1.exr -oenv b.2.exr");
    const auto panorama = [&](const char* name) {
        return Footage({.image = folder / name}).picture(1).panorama;
    };
    EXPECT_TRUE(panorama("a.1.exr"));
    EXPECT_FALSE(panorama("a.png"));
    EXPECT_FALSE(panorama("a.#.exr"));
    EXPECT_TRUE(panorama("b.#.exr"));
}

TEST_F(Reading, ExrChannelsAreFoundByName) {
    oiiotool(folder,
             "--pattern constant:color=1,2,3,4,5,6 2x2 6 "
             "--chnames albedo.R,albedo.G,albedo.B,beauty.B,beauty.G,beauty.R -o layers.exr "
             "--pattern constant:color=1,2 2x2 2 --chnames u,v -o motion.exr");
    EXPECT_THAT(first_pixel("layers.exr"), ElementsAre(6, 5, 4));
    EXPECT_THAT(refusal("motion.exr"), HasSubstr("no R, G and B among the channels \"u, v\""));
}

TEST_F(Reading, NanAndInfinityAreMadeSafeAndNegativeValuesStay) {
    oiiotool(folder,
             "--pattern constant:color=nan,inf,-1 2x2 3 -d float -o a.exr -d half -o b.exr");
    EXPECT_THAT(first_pixel("a.exr"), ElementsAre(0, 65504, -1));
    EXPECT_THAT(first_pixel("b.exr"), ElementsAre(0, 65504, -1));
}

TEST_F(Reading, ExrChromaticitiesAreConvertedToRec709) {
    oiiotool(folder,
             "--pattern constant:color=0.6,0.4,0.2 2x2 3 -d float --attrib:type=float[8] "
             "chromaticities 0.713,0.293,0.165,0.83,0.128,0.044,0.32168,0.33767 -o acescg.exr "
             "--attrib:type=float[8] chromaticities "
             "0.648447,0.330877,0.321187,0.597894,0.155901,0.0660563,0.345708,0.358541 -o d50.exr");
    EXPECT_THAT(first_pixel("acescg.exr"), is_colour({0.7577F, 0.3761F, 0.1646F}, 1e-3F));
    EXPECT_THAT(first_pixel("d50.exr"), is_colour({0.6F, 0.4F, 0.2F}));
}

TEST_F(Reading, IccProfilesAreAppliedOrRefusedByName) {
    const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> gamma(
        cmsBuildGamma(nullptr, 2.2), cmsFreeToneCurve);
    const std::array curves{gamma.get(), gamma.get(), gamma.get()};
    const cmsCIExyY d65{0.3127, 0.329, 1};
    const cmsCIExyYTRIPLE adobe{{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}};
    save_profile("adobe.icc", cmsCreateRGBProfile(&d65, &adobe, curves.data()));
    save_profile("srgb.icc", cmsCreate_sRGBProfile());
    save_profile("lab.icc", cmsCreateLab4Profile(nullptr));
    oiiotool(folder,
             "--pattern constant:color=0.6,0.4,0.2 8x8 3 -d uint8 -o plain.tif "
             "--iccread srgb.icc -o srgb.tif --iccread lab.icc -o lab.jpg "
             "--iccread adobe.icc -o adobe.tif -o adobe.jpg -o adobe.png");
    EXPECT_EQ(first_pixel("srgb.tif"), first_pixel("plain.tif"));
    for (const char* name : {"adobe.tif", "adobe.jpg", "adobe.png"}) {
        EXPECT_THAT(first_pixel(name), is_colour({0.4015F, 0.1332F, 0.0245F}, 6e-3F)) << name;
    }
    EXPECT_THAT(refusal("lab.jpg"), HasSubstr("colour profile \"Lab identity built-in\""));
}

TEST_F(Reading, AFrameRollsOffAsItsExrRecordsOrElseWhenHdr) {
    Frame frame = noise_frame(4, 4);
    EXPECT_FALSE(read_frame(save(folder / "plate.exr", frame), 1).roll_off);
    frame.roll_off = true;
    EXPECT_TRUE(read_frame(save(folder / "sky.exr", frame), 1).roll_off);
    EXPECT_FALSE(read_frame(save(folder / "sky.png", frame), 1).roll_off);
    oiiotool(folder, "sky.png -o foreign.exr");
    EXPECT_TRUE(read_frame(folder / "foreign.exr", 1).roll_off);
    EXPECT_EQ(read_frame(folder / "foreign.exr", 1001).number, 1001);
}

}  // namespace
}  // namespace rainshot
