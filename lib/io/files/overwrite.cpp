#include "io/files/overwrite.h"

#include <sys/stat.h>

#include <set>

#include "base/core/error.h"
#include "io/files/destination.h"
#include "io/files/frame_pattern.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

using FileId = std::pair<dev_t, ino_t>;

std::optional<FileId> id_of(const fs::path& file) {
    struct stat status{};
    if (::stat(file.c_str(), &status) != 0) return std::nullopt;
    return FileId(status.st_dev, status.st_ino);
}

}  // namespace

void refuse_to_overwrite(std::span<const fs::path> inputs, const fs::path& output,
                         const FrameList& frames) {
    std::set<FileId> taken;
    for (const fs::path& input : inputs) {
        if (const auto id = id_of(input)) taken.insert(*id);
    }

    const auto check = [&](const fs::path& file) {
        const auto id = id_of(destination_of(file));
        if (id && taken.contains(*id))
            throw Error({file.string()}, "this output would overwrite an input");
    };
    if (const auto pattern = frames.empty() ? std::nullopt : FramePattern::find_in(output)) {
        for (const int number : frames) check(pattern->file(number));
    } else {
        check(output);
    }
}

}  // namespace rainshot
