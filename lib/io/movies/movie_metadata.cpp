#include "io/movies/movie_metadata.h"

#include <algorithm>
#include <span>

#include "base/core/text.h"

namespace rainshot {
namespace {

/// Whether a tag describes the file or its encoding, and so would be untrue of another file.
bool describes_the_file(const std::string& name) {
    constexpr const char* names =
        "encoder,major_brand,minor_version,compatible_brands,handler_name,vendor_id,language,"
        "duration,bps,number_of_frames,number_of_bytes,alpha_mode,rotate,software,uid,"
        "company_name,application_platform,variant_bitrate";
    return av_match_name(name.c_str(), names) != 0 || name.starts_with("_statistics") ||
           name.starts_with("product_") || name.starts_with("toolkit_") || name.ends_with("_ul") ||
           name.ends_with("_uid") || name.ends_with("_umid");
}

/// From the video, the container or any other track, such as QuickTime's for timecode.
const char* find_tag(const AVFormatContext& container, const AVStream& video, const char* name) {
    std::vector<const AVDictionary*> places{video.metadata, container.metadata};
    for (const AVStream* stream : std::span(container.streams, container.nb_streams))
        places.push_back(stream->metadata);
    for (const AVDictionary* tags : places) {
        if (const AVDictionaryEntry* tag = av_dict_get(tags, name, nullptr, 0)) return tag->value;
    }
    return nullptr;
}

}  // namespace

MovieMetadata::MovieMetadata(const AVFormatContext& container, const AVStream& video,
                             FrameRate rate) {
    if (const char* reel = find_tag(container, video, "reel_name")) shared_.reel = reel;
    if (const char* text = find_tag(container, video, "timecode")) {
        AVTimecode start{};
        if (av_timecode_init_from_string(&start, {rate.numerator, rate.denominator}, text,
                                         nullptr) >= 0) {
            start_ = start;
        }
    }
    for (const AVDictionary* tags : {video.metadata, container.metadata}) {
        const AVDictionaryEntry* tag = nullptr;
        while ((tag = av_dict_get(tags, "", tag, AV_DICT_IGNORE_SUFFIX)) != nullptr) {
            // Matroska spells in capitals the names that other containers do not.
            const std::string lower = lower_case(tag->key);
            const bool capitals = std::ranges::none_of(std::string_view(tag->key),
                                                       [](char c) { return c >= 'a' && c <= 'z'; });
            const std::string name = capitals ? lower : tag->key;
            if (lower == "timecode" || lower == "reel_name" || describes_the_file(lower)) continue;
            if (!std::ranges::contains(shared_.attributes, name, &Attribute::name))
                shared_.attributes.push_back({name, std::string(tag->value)});
        }
    }
}

Metadata MovieMetadata::at(int offset) const {
    Metadata metadata = shared_;
    if (!start_) return metadata;
    const bool drop_frame = (start_->flags & AV_TIMECODE_FLAG_DROPFRAME) != 0;
    const int fps = static_cast<int>(start_->fps);
    int label = start_->start + offset;
    if (drop_frame) label = av_timecode_adjust_ntsc_framenum2(label, fps);
    const int seconds = label / fps;
    metadata.timecode = {seconds / 3600 % 24, seconds / 60 % 60, seconds % 60, label % fps,
                         drop_frame};
    return metadata;
}

}  // namespace rainshot
