#include "io/tables/corner_track.h"

#include <gmock/gmock.h>

#include "base/core/text.h"

namespace rainshot {
namespace {

CornerCurves corners_in(std::string_view bytes) {
    return parse_corner_track(plain_text(bytes, "t.csv"), "t.csv").corners;
}

TEST(CornerTrack, ReadsTheSameHoweverItWasSaved) {
    const CornerCurves clean =
        corners_in("frame,x1,y1,x2,y2,x3,y3,x4,y4\n1,0.5,1,2,3,4,5,6,7\n3,10.5,1,2,3,4,5,6,-7\n");
    EXPECT_EQ(clean[0].at(2), 5.5);
    EXPECT_EQ(clean[7].at(3), -7);
    for (const std::string_view text :
         {"1,0.5,1,2,3,4,5,6,7\n3,10.5,1,2,3,4,5,6,-7",
          "\xef\xbb\xbfMy track\r\n\r\nFrame;X1;Y1;X2;Y2;X3;Y3;X4;Y4\r\n3;10,5;1;2;3;4;5;6;-7\r\n"
          ";;;;;;;;\r\n1;0,5;1;2;3;4;5;6;7;\r\n",
          "# Corners\n  1.0  0.5 1 2 3 4 5 6 7\n# Lost here.\n  3.0 10.5 1 2 3 4 5 6 -7\n",
          "f\tul x\tul y\n1\t0.5\t1\t2\t3\t4\t5\t6\t7\n2\t\t\n3\t10.5\t1\t2\t3\t4\t5\t6\t-7\n",
          "\"x1\",x2,x3,x4,y1,y2,y3,4.y,score,frame\n0.5,2,4,6,1,3,5,7,ok,1\n10.5,2,4,6,1,3,5,-7,,"
          "3\n"})
        EXPECT_EQ(corners_in(text), clean) << text;
}

TEST(CornerTrack, NamesTheLineAndTheCause) {
    const auto refused = [](const char* words) {
        return testing::ThrowsMessage<Error>(testing::ContainsRegex(words));
    };
    const std::string first = "1,0,1,2,3,4,5,6,7\n";
    EXPECT_THAT([&] { corners_in(first + first); }, refused("t.csv:2.*already on line 1"));
    EXPECT_THAT([&] { corners_in(first + "2,0,1,2,3"); }, refused("t.csv:2.*x3.*blank"));
    EXPECT_THAT([&] { corners_in(first + "2.5,0,1,2,3,4,5,6,7"); }, refused("t.csv:2.*whole"));
    EXPECT_THAT([&] { corners_in(first + "2,0,5,1,2,3,4,5,6,7"); }, refused("t.csv:2.*10 cells"));
    EXPECT_THAT([&] { corners_in("frame,x,y\n1,2,3\n"); }, refused("t.csv.*nine numbers"));
}

}  // namespace
}  // namespace rainshot
