#include "core/file_stamp.h"

#include <sys/stat.h>

#include "core/random.h"

namespace rainshot {

uint64_t file_stamp(const std::filesystem::path& file) {
    struct stat status{};
    stat(file.c_str(), &status);
    std::error_code ignored;
    return hash_of(hash_value(file), status.st_ino, status.st_size,
                   last_write_time(file, ignored).time_since_epoch().count());
}

uint64_t files_stamp(std::span<const std::filesystem::path> files) {
    uint64_t stamp = 0;
    for (const auto& file : files) stamp = mix(stamp, file_stamp(file));
    return stamp;
}

}  // namespace rainshot
