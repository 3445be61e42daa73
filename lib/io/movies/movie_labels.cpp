#include "io/movies/movie_labels.h"

#include <fmt/format.h>
#include <cmath>

#include "io/input/presentation.h"

namespace rainshot {

MovieLabels labels_of(const Frame& frame, const Delivery& delivery, const CodecInfo& codec) {
    const Metadata& metadata = frame.metadata;
    MovieLabels labels{.size = {delivery.width, delivery.height}};
    const auto squeezed = anamorphic_size(metadata, delivery.width, delivery.height);
    if (squeezed && codec.is_yuv() && codec.takes_size((*squeezed)[0], (*squeezed)[1]))
        labels = {.size = *squeezed, .pixel_aspect = metadata.pixel_aspect};
    for (const Attribute& attribute : metadata.attributes) {
        const auto* text = std::get_if<std::string>(&attribute.value);
        if (text != nullptr && !text->empty() && !attribute.name.empty())
            labels.text[attribute.name] = *text;
    }
    if (!metadata.reel.empty()) labels.text["reel_name"] = metadata.reel;
    // A timecode track keeps its rate in one byte, and drops frames only at multiples of 30.
    const long nominal_rate = std::lround(delivery.rate.per_second());
    if (const auto& time = metadata.timecode; time && nominal_rate <= 255) {
        const char separator = time->drop_frame && nominal_rate % 30 == 0 ? ';' : ':';
        labels.text["timecode"] =
            fmt::format("{:02}:{:02}:{:02}{}{:02}", time->hours, time->minutes, time->seconds,
                        separator, time->frames);
    }
    return labels;
}

}  // namespace rainshot
