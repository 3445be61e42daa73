#include "io/stills/sequence.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "base/core/error.h"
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
    int64_t number = 0;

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
        if (int64_t number = 0;
            std::from_chars(&name[start], &name[end], number).ec == std::errc()) {
            readings.push_back({{name.substr(0, start), name.substr(end)}, digits, number});
        }
        start = name.find_first_of(digit, end);
    }
    return readings;
}

/// A dash is usually a separator. It is a minus sign after another separator, or where the numbers
/// go on to a zero without it. `zeros` are the families that have one.
void take_sign(NumberedName& reading, const std::set<Family>& zeros) {
    const auto& [before, after] = reading.family;
    if (!before.ends_with('-') || reading.number == 0) return;
    const Family family(before.substr(0, before.size() - 1), after);
    if (!before.ends_with(".-") && !before.ends_with("_-") && !zeros.contains(family)) return;
    reading = {family, "-" + reading.digits, -reading.number};
}

/// The readings of each of `names`.
std::vector<Members> signed_readings_of(const std::vector<std::string>& names) {
    std::vector<Members> files;
    std::set<Family> zeros;
    for (const std::string& name : names) {
        for (const NumberedName& reading : files.emplace_back(readings_of(name))) {
            if (reading.number == 0) zeros.insert(reading.family);
        }
    }
    for (Members& readings : files) {
        for (NumberedName& reading : readings) take_sign(reading, zeros);
    }
    return files;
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
    const Family family(pattern.prefix, pattern.suffix);
    Members members;
    for (const std::string& name : file_names_in(pattern.folder)) {
        if (!name.starts_with(pattern.prefix)) continue;
        for (NumberedName& reading : readings_of(name.substr(pattern.prefix.size()))) {
            const auto& [before, after] = reading.family;
            if ((!before.empty() && before != "-") || after != pattern.suffix) continue;
            reading.family.first.insert(0, pattern.prefix);
            members.push_back(std::move(reading));
        }
    }
    std::set<Family> zeros;
    for (const NumberedName& member : members) {
        if (member.number == 0) zeros.insert(member.family);
    }
    for (NumberedName& member : members) {
        if (member.family != family) take_sign(member, zeros);
    }
    std::erase_if(members, [&](const NumberedName& member) { return member.family != family; });
    return members;
}

/// Where a name has several numbers, the frame is the one that varies over the most files.
std::map<Family, Members> families_in(const fs::path& folder) {
    std::vector<std::string> names = file_names_in(folder);
    std::erase_if(names, [](const std::string& name) {
        return name.starts_with('.') || !has_picture_extension(name);
    });
    const std::vector<Members> files = signed_readings_of(names);
    std::map<Family, int> sizes;
    for (const Members& readings : files) {
        for (const NumberedName& reading : readings) ++sizes[reading.family];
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

Sequence sequence_of(Members members, const fs::path& folder, const Location& input,
                     const SequenceRules& rules) {
    if (members.empty()) throw Error(input, "found no numbered pictures");
    std::ranges::sort(members, {}, &NumberedName::number);
    if (const auto twin = std::ranges::adjacent_find(members, {}, &NumberedName::number);
        twin != members.end()) {
        throw Error(input, fmt::format("{} and {} are both frame {}", twin[0].name(),
                                       twin[1].name(), twin->number));
    }

    const int64_t lowest = members.front().number;
    const bool timestamps = members.back().number > max_frame_number || lowest < -max_frame_number;
    const int64_t shift = lowest < 0 && !timestamps ? rules.first_frame - lowest : 0;
    Sequence sequence;
    FrameList missing;
    for (const NumberedName& member : members) {
        const auto frame = static_cast<int>(
            timestamps ? rules.first_frame + std::ssize(sequence.frames) : member.number + shift);
        if (!sequence.frames.empty() && !rules.allow_gaps) {
            for (int gap = sequence.frames.back() + 1; gap < frame; ++gap)
                missing.push_back(static_cast<int>(gap - shift));
        }
        sequence.frames.push_back(frame);
        sequence.files.push_back(folder / member.name());
    }
    if (!missing.empty()) throw Error(input, "missing frames: " + frame_list_text(missing));
    return sequence;
}

}  // namespace

Sequence find_sequence(const fs::path& input, const SequenceRules& rules) {
    const Location where{input.string()};
    std::error_code error;
    const fs::file_status status = fs::status(input, error);
    if (fs::is_directory(status)) return sequence_of(only_family_in(input), input, where, rules);
    if (fs::exists(status)) return {.frames = {1}, .files = {input}};

    const auto pattern = FramePattern::find_in(input);
    if (!pattern) {
        throw Error(where, fmt::format("cannot read: {}; give a folder, or a name such as "
                                       "f.####.exr",
                                       error.message()));
    }
    return sequence_of(members_matching(*pattern), pattern->folder, where, rules);
}

std::optional<FrameRate> recorded_rate(const Sequence& sequence) {
    return PictureFile(sequence.files.front()).tags().rate;
}

}  // namespace rainshot
