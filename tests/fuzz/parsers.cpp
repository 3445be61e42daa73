#include "fuzz/parsers.h"

#include <stdexcept>

#include "base/core/text.h"
#include "base/params/document.h"
#include "io/files/frame_pattern.h"
#include "io/scenes/course.h"
#include "io/scenes/rt.h"
#include "io/scenes/stl.h"
#include "io/tables/corner_track.h"
#include "io/tables/drop_table.h"
#include "job/shot/limits.h"

namespace rainshot {
namespace {

void shot(std::string_view bytes) {
    const Shot read = read_shot(Document::parse(plain_text(bytes, "shot"), "shot", {}));
    if (const auto excess = first_excess(read, read.resolution, read.frames))
        throw Error(excess->cause);
}

void assignments(std::string_view bytes) {
    Document document = Document::parse("", "shot", {});
    for (const std::string_view line : split(bytes, '\n')) {
        if (!line.empty()) document.set(line);
    }
    read_shot(document);
}

void frames(std::string_view bytes) {
    const FrameList list = parse_frame_list(bytes);
    if (parse_frame_list(frame_list_text(list)) != list)
        throw std::logic_error("a list of frames does not read back");
}

void pattern(std::string_view bytes) {
    if (const auto found = FramePattern::find_in(bytes)) found->file(max_frame_number);
}

}  // namespace

const std::map<std::string_view, Parser>& parsers() {
    using Bytes = std::string_view;
    static const std::map<std::string_view, Parser> all{
        {"shot", shot},
        {"set", assignments},
        {"frames", frames},
        {"pattern", pattern},
        {"table", [](Bytes bytes) { parse_drop_table(plain_text(bytes, "table"), "table"); }},
        {"track", [](Bytes bytes) { parse_corner_track(plain_text(bytes, "track"), "track"); }},
        {"rt", [](Bytes bytes) { parse_rt(bytes, "scene", RtAnchor::center); }},
        {"json", [](Bytes bytes) { parse_course_json(bytes, "scene"); }},
        {"stl", [](Bytes bytes) { parse_stl(bytes, "mesh"); }}};
    return all;
}

}  // namespace rainshot
