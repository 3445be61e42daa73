#include "io/movies/movie_labels.h"

#include <fmt/format.h>
#include <cmath>

namespace rainshot {

MovieLabels labels_of(const Frame& frame, FrameRate rate) {
    const Metadata& metadata = frame.metadata;
    MovieLabels labels;
    for (const Attribute& attribute : metadata.attributes) {
        const auto* text = std::get_if<std::string>(&attribute.value);
        if (text != nullptr && !text->empty() && !attribute.name.empty())
            labels.text[attribute.name] = *text;
    }
    if (!metadata.reel.empty()) labels.text["reel_name"] = metadata.reel;
    // A timecode track keeps its rate in one byte, and drops frames only at multiples of 30.
    const long nominal_rate = std::lround(rate.per_second());
    if (const auto& time = metadata.timecode; time && nominal_rate <= 255) {
        const char separator = time->drop_frame && nominal_rate % 30 == 0 ? ';' : ':';
        labels.text["timecode"] =
            fmt::format("{:02}:{:02}:{:02}{}{:02}", time->hours, time->minutes, time->seconds,
                        separator, time->frames);
    }
    return labels;
}

}  // namespace rainshot
