#include "io/stills/sequence.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/core/error.h"
#include "base/core/text.h"
#include "io/files/frame_pattern.h"
#include "io/stills/picture_file.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

/// What stands before and after the number, which the files of a sequence have in common.
using Family = std::pair<std::string, std::string>;

/// A file name, split around one of the numbers in it.
struct NumberedName {
    Family family;
    std::string digits;
    int number = 0;

    std::string name() const { return family.first + digits + family.second; }
};

using Members = std::vector<NumberedName>;

/// One reading of `name` for each number in it, from left to right.
Members readings_of(const std::string& name) {
    constexpr const char* digit = "0123456789";
    Members readings;
    for (size_t start = name.find_first_of(digit); start != std::string::npos;) {
        const size_t end = std::min(name.find_first_not_of(digit, start), name.size());
        const std::string digits = name.substr(start, end - start);
        if (const auto number = parse_integer(digits); number && *number <= max_frame_number) {
            readings.push_back(
                {{name.substr(0, start), name.substr(end)}, digits, static_cast<int>(*number)});
        }
        start = name.find_first_of(digit, end);
    }
    return readings;
}

std::vector<std::string> file_names_in(const fs::path& folder) {
    std::error_code error;
    const fs::directory_iterator entries(folder.empty() ? "." : folder, error);
    if (error) throw Error({folder.string()}, "cannot read: " + error.message());
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : entries) {
        if (!entry.is_directory(error)) names.push_back(entry.path().filename().string());
    }
    return names;
}

Members members_matching(const FramePattern& pattern) {
    // Padding is not compared, so that #### cannot quietly take only 1000 onwards of 1-1200.
    Members members;
    for (const std::string& name : file_names_in(pattern.folder)) {
        if (!name.starts_with(pattern.prefix)) continue;
        for (NumberedName& reading : readings_of(name.substr(pattern.prefix.size()))) {
            if (reading.family != Family("", pattern.suffix)) continue;
            reading.family.first = pattern.prefix;
            members.push_back(std::move(reading));
        }
    }
    return members;
}

/// Where a name has several numbers, the frame is the one that varies over the most files.
std::map<Family, Members> families_in(const fs::path& folder) {
    std::vector<Members> files;
    std::map<Family, int> sizes;
    for (const std::string& name : file_names_in(folder)) {
        if (name.starts_with('.') || !has_picture_extension(name)) continue;
        files.push_back(readings_of(name));
        for (const NumberedName& reading : files.back()) ++sizes[reading.family];
    }
    std::map<Family, Members> families;
    for (const Members& readings : files) {
        // From the right, as the last number wins a tie.
        const auto best = std::ranges::max_element(
            readings.rbegin(), readings.rend(), {},
            [&](const NumberedName& reading) { return sizes[reading.family]; });
        if (best != readings.rend()) families[best->family].push_back(*best);
    }
    return families;
}

Members only_family_in(const fs::path& folder) {
    std::map<Family, Members> families = families_in(folder);
    // Beside a real sequence, a lone "poster2.jpg" is clutter.
    const auto lone = [](const auto& family) { return family.second.size() == 1; };
    if (!std::ranges::all_of(families, lone)) std::erase_if(families, lone);
    if (families.empty()) return {};
    if (families.size() == 1) return families.begin()->second;

    constexpr size_t most_named = 10;
    std::vector<std::string> names;
    for (const auto& [family, members] : families) {
        const size_t digits = std::ranges::min(members, {}, &NumberedName::number).digits.size();
        names.push_back(FramePattern{folder, family.first, family.second, digits}.name());
    }
    if (names.size() > most_named) {
        names.resize(most_named);
        names.emplace_back("...");
    }
    throw Error({folder.string()}, fmt::format("the folder holds {} sequences; name one of {}",
                                               families.size(), fmt::join(names, ", ")));
}

Sequence sequence_of(Members members, const fs::path& folder, const Location& input) {
    if (members.empty()) throw Error(input, "found no numbered pictures");
    std::ranges::sort(members, {}, &NumberedName::number);
    if (const auto twin = std::ranges::adjacent_find(members, {}, &NumberedName::number);
        twin != members.end()) {
        throw Error(input, fmt::format("{} and {} are both frame {}", twin[0].name(),
                                       twin[1].name(), twin->number));
    }

    Sequence sequence;
    FrameList missing;
    int next = members.front().number;
    for (const NumberedName& member : members) {
        while (next < member.number) missing.push_back(next++);
        sequence.frames.push_back(next++);
        sequence.files.push_back(folder / member.name());
    }
    if (!missing.empty()) throw Error(input, "missing frames: " + frame_list_text(missing));
    return sequence;
}

}  // namespace

Sequence find_sequence(const fs::path& input) {
    const Location where{input.string()};
    std::error_code error;
    const fs::file_status status = fs::status(input, error);
    if (fs::is_directory(status)) return sequence_of(only_family_in(input), input, where);
    if (fs::exists(status)) return {.frames = {1}, .files = {input}};

    const auto pattern = FramePattern::find_in(input);
    if (!pattern) {
        throw Error(where, fmt::format("cannot read: {}; give a folder, or a name such as "
                                       "f.####.exr",
                                       error.message()));
    }
    return sequence_of(members_matching(*pattern), pattern->folder, where);
}

std::optional<FrameRate> recorded_rate(const Sequence& sequence) {
    return PictureFile(sequence.files.front()).metadata().rate;
}

}  // namespace rainshot
