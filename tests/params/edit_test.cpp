#include "base/params/edit.h"

#include <gmock/gmock.h>

#include "base/params/yaml.h"
#include "support/scratch_folder.h"

namespace rainshot {
namespace {

TEST(Edit, ChangesOneValueAndKeepsEverythingElse) {
    struct Case {
        std::string before, assignment, after;
    };
    const std::vector<Case> cases = {
        {"# top\na:\n  b: 1   # why\n  c: 2\n", "a.b=3.5", "# top\na:\n  b: 3.5   # why\n  c: 2\n"},
        {"a: {b: 1, c: [1, 2]} # x\n", "a.c=[3, 4]", "a: {b: 1, c: [3, 4]} # x\n"},
        {"a: {b: 1} # x\n", "a.c=2", "a: {b: 1, c: 2} # x\n"},
        {"a: {}\n", "a.c=2", "a: {c: 2}\n"},
        {"a:\n    b: 1 # x\n\n# next\nd: 1", "a.c=2", "a:\n    b: 1 # x\n    c: 2\n\n# next\nd: 1"},
        {"d: 1 # x\n", "a.b=2", "d: 1 # x\na: {b: 2}\n"},
        {"# only this", "a.b=2", "# only this\na: {b: 2}\n"},
        {"a: # x\n#  b: 1\nd: 1\n", "a.b=2", "a: {b: 2} # x\n#  b: 1\nd: 1\n"},
        {"a: 'it''s # here'  # x\n", "a=b", "a: b  # x\n"},
        {"a: # x\n  1: 0 # dry\n  # then\n  9: 4\nd: 1\n", "a=2",
         "a: 2 # x\n  # dry\n  # then\nd: 1\n"},
        {"h:\n- x: 1\n  y: 2\nd: 1\n", "h.1={x: 3}", "h:\n- x: 1\n  y: 2\n- {x: 3}\nd: 1\n"},
        {"h:\n  - x: 1\n", "h.0.y=2", "h:\n  - x: 1\n    y: 2\n"},
        {"d: 1\n", "h.0={x: 3}", "d: 1\nh: [{x: 3}]\n"},
        {"a:\n  b: 1 # x\n", "a={b: 2, c: d}", "a:\n  b: 2 # x\n  c: d\n"},
        {"{a: 1, # one\n b: 2}", "b=3", "{a: 1, # one\n b: 3}"},
        {"\xEF\xBB\xBFn: \xC3\xA9\r\na: 1\r\n", "b=2",
         "\xEF\xBB\xBFn: \xC3\xA9\r\na: 1\r\nb: 2\r\n"},
    };
    for (const auto& [before, assignment, after] : cases) {
        EXPECT_EQ(with_assignment(before, assignment), after) << assignment;
    }
}

TEST(Edit, RefusesToChangeWhatAnAliasShares) {
    EXPECT_THAT(error_from([] { with_assignment("a: &s {x: 1}\nb: *s\n", "a.x=2"); }),
                testing::HasSubstr("by hand"));
}

TEST(Edit, QuotedTextReadsBackUnchanged) {
    for (const std::string text :
         {"it's", "''", "####.exr", "a: b", R"(C:\new "x")", " null", "*x", ""}) {
        EXPECT_EQ(parse_yaml(yaml_quoted(text), {}).text, text);
    }
}

}  // namespace
}  // namespace rainshot
