#include "io/tables/drop_table.h"

#include <gmock/gmock.h>

#include "base/core/random.h"
#include "base/core/units.h"
#include "support/scratch_folder.h"

namespace rainshot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<DropRecord> read(std::string_view text) {
    const ScratchFolder folder;
    return read_drop_table(folder.write("drops.csv", text));
}

std::string with_header(std::string_view rows) {
    return std::string("x_mm,y_mm,radius_mm,contact_angle_deg,id\n").append(rows);
}

TEST(DropTable, EveryDialectGivesTheSameDrops) {
    for (const char* text : {
             "x_mm,y_mm,radius_mm,contact_angle_deg\n1.5,-2,0.25,90\n",
             "\xEF\xBB\xBFx_mm,y_mm,radius_mm,contact_angle_deg\r\n1.5,-2,0.25,90\r\n",
             "Contact Angle (deg),RADIUS_MM,y_mm,x_mm\n90,0.25,-2,1.5",
             "x_mm;y_mm;radius_mm;contact_angle_deg\n1,5;-2;0,25;90\n",
             "x_mm\ty_mm\tradius_mm\tcontact_angle_deg\n1.5\t-2\t2.5E-1\t90\n",
             "x_mm,y_mm,radius_mm,contact_angle_deg\n\"1,5\",-2,\"0,25\",90\n",
             "\"Drops; take 2\n,,\nx_mm,y_mm,radius_mm,contact_angle_deg\n\n1.5,-2,.25,90\n,,,\n",
             " x_mm , y_mm,\"radius_mm\",contact_angle_deg,\n 1.5 , -2, \"0.25\" ,+90,\n",
             ",note,x_mm,y_mm,radius_mm,contact_angle_deg\n0,\"\"\"big\"\", on\n2\",1.5,-2,.25,90",
             "note,x_mm,y_mm,radius_mm,contact_angle_deg\n5\" pane,1.5,-2,.25,90\n",
         }) {
        EXPECT_THAT(read(text), ElementsAre(DropRecord{1.5_mm, -2.0_mm, 0.25_mm, 90.0_deg}))
            << text;
    }
}

TEST(DropTable, AHeaderAloneIsADryPane) {
    EXPECT_EQ(drop_table_text({}),
              "x_mm,y_mm,radius_mm,contact_angle_deg,id,volume_ul,vx_mm_s,vy_mm_s,"
              "x_px,y_px,radius_px,kind\n");
    EXPECT_TRUE(read(drop_table_text({})).empty());
}

TEST(DropTable, IsWrittenInTheColumnsUnits) {
    const DropRecord drop{1.0_mm, -2.0_mm, 0.7_mm, 30.0_deg, 16'777'215, 1.5e-9, 0, -0.04};
    EXPECT_THAT(drop_table_text({&drop, 1}),
                HasSubstr("\n1,-2,0.7,30,16777215,1.5,0,-40,0,0,0,drop\n"));
}

TEST(DropTable, StreamsAndFilmsAreNotPlacedAsDrops) {
    EXPECT_THAT(read("x_mm,y_mm,radius_mm,contact_angle_deg,Kind\n0,0,1,40,stream\n"
                     "1.5,-2,0.25,90,drop\n5,5,1,40,Film\n"),
                ElementsAre(DropRecord{1.5_mm, -2.0_mm, 0.25_mm, 90.0_deg}));
}

TEST(DropTable, AWrittenTableReadsBackToNineDigits) {
    Random random(1);
    std::vector<DropRecord> drops;
    drops.reserve(200);
    for (uint32_t id = 0; id < 200; ++id) {
        drops.push_back({random.normal(), random.normal(), random.uniform(1e-5, 1e-2),
                         random.uniform(0.1, 1.5), id, random.uniform(0, 1e-8), random.normal(),
                         random.normal()});
    }
    const auto again = read(drop_table_text(drops));
    ASSERT_EQ(again.size(), drops.size());
    for (size_t i = 0; i < drops.size(); ++i) {
        EXPECT_EQ(again[i].id, drops[i].id);
        for (const auto member :
             {&DropRecord::x, &DropRecord::y, &DropRecord::radius, &DropRecord::contact_angle,
              &DropRecord::volume, &DropRecord::velocity_x, &DropRecord::velocity_y}) {
            EXPECT_NEAR(again[i].*member / drops[i].*member, 1, 5e-9);
        }
    }
}

TEST(DropTable, AFaultNamesItsLineAndCause) {
    const std::vector<std::pair<std::string, const char*>> cases{
        {"", "drops.csv: there is no column \"x_mm\""},
        {"Title\nx_mm,y_mm,radius_cm,contact_angle_deg\n", ":2: there is no column \"radius_mm\""},
        {"x_mm,y_mm,radius_mm,contact_angle_deg,X_MM\n", ":1: two columns are \"x_mm\""},
        {with_header("\n0,0,51,60"), ":3: radius_mm must be a number from 0.001 to 50, not \"51\""},
        {with_header("0,0,0,60"), ":2: radius_mm"},
        {with_header("0,0,1,0"), ":2: contact_angle_deg"},
        {with_header("0,0,1,90.1"), ":2: contact_angle_deg"},
        {with_header("0,1e300,1,60"), ":2: y_mm must be a number from -100000 to 100000"},
        {with_header("0,0,1,1e-300"), ":2: contact_angle_deg must be a number from 0.1 to 90"},
        {with_header("nan,0,1,60"), ":2: x_mm must be a number"},
        {with_header("0,0,1"), "not blank"},
        {with_header("0,5,0,5,1,5,60"), ":2: this row has 7 cells"},
        {with_header("0,0,1,60,0"), ":2: id must be"},
        {with_header("0,0,1,60,16777216"), ":2: id must be"},
        {with_header("0,0,1,60,7\n5,5,1,60,7"), ":3: id 7 is already on line 2"},
        {with_header("\"0,0,1,60\n"), ":2: a quote is never closed"},
        {with_header("\"1,234\",0,1,60"), ":2: the comma in \"1,234\" could mark"},
        {with_header("1.234,0,1,60\n0,0,\"1,5\",60"), "\"1.234\" on line 2 has a point"},
    };
    for (const auto& wrong : cases) {
        EXPECT_THAT(error_from([&] { read(wrong.first); }), HasSubstr(wrong.second));
    }
}

TEST(DropTable, HoldsAtMostTwoMillionDrops) {
    std::string text = with_header("");
    for (int row = 0; row <= 2'000'000; ++row) text += "0,0,1,9\n";
    EXPECT_THAT(error_from([&] { read(text); }), HasSubstr(":2000002: a table holds at most"));
}

}  // namespace
}  // namespace rainshot
