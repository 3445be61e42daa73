#include "job/commands/dataset/samples.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <limits>
#include <unordered_set>

#include "base/core/random.h"
#include "base/core/text.h"
#include "io/stills/picture_file.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> pictures_in(const fs::path& folder, const fs::path& out) {
    if (!is_directory(folder)) throw Error({folder.string()}, "there is no such folder");
    std::error_code absent;
    if (equivalent(folder, out, absent))
        throw Error({out.string()}, "the dataset needs a folder of its own");
    std::vector<fs::path> files;
    for (auto entry = fs::recursive_directory_iterator(
             folder, fs::directory_options::follow_directory_symlink);
         entry != fs::recursive_directory_iterator(); ++entry) {
        const fs::path& path = entry->path();
        if (path.filename().native().starts_with('.') || equivalent(path, out, absent)) {
            entry.disable_recursion_pending();
        } else if (!entry->is_directory() &&
                   (has_picture_extension(path) ||
                    (entry->is_regular_file() && has_picture_signature(path)))) {
            files.push_back(path.lexically_relative(folder));
        }
    }
    if (files.empty()) throw Error({folder.string()}, "there are no pictures in this folder");
    std::ranges::sort(files);
    return files;
}

/// It is safe in any file system, shell or spreadsheet.
std::string plain_name(fs::path file) {
    constexpr size_t longest = 160;
    std::string name = file.replace_extension().string().substr(0, longest);
    std::ranges::replace_if(
        name,
        [](unsigned char letter) {
            return letter > 127 || (std::isalnum(letter) == 0 && letter != '-');
        },
        '_');
    return name.starts_with('-') ? '_' + name : name;
}

}  // namespace

std::vector<Sample> samples_of(const fs::path& folder, const fs::path& out,
                               std::optional<int> count, int seed) {
    const std::vector<fs::path> files = pictures_in(folder, out);
    std::vector<Sample> samples(count ? *count : files.size());
    std::unordered_set<std::string> taken;
    for (size_t i = 0; i < samples.size(); ++i) {
        const fs::path& file = files[i % files.size()];
        const size_t lap = i / files.size();
        uint64_t key = hash_of(lap);
        for (const char letter : file.native()) key = mix(key, static_cast<unsigned char>(letter));
        std::string name = plain_name(file) + (lap == 0 ? "" : fmt::format(".{}", lap + 1));
        if (!taken.insert(lower_case(name)).second) name += fmt::format(".{:016x}", key);
        samples[i] = {name, absolute(folder / file).lexically_normal(),
                      static_cast<int>(mix(key, seed) % std::numeric_limits<int>::max())};
    }
    return samples;
}

}  // namespace rainshot
