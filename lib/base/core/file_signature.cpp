#include "base/core/file_signature.h"

#include <sys/stat.h>

#include "base/core/random.h"

namespace rainshot {

uint64_t file_signature(const std::filesystem::path& file) {
    struct stat status{};
    stat(file.c_str(), &status);
    std::error_code ignored;
    return hash_of(hash_value(file), status.st_ino, status.st_size,
                   last_write_time(file, ignored).time_since_epoch().count());
}

uint64_t files_signature(std::span<const std::filesystem::path> files) {
    uint64_t signature = 0;
    for (const auto& file : files) signature = mix(signature, file_signature(file));
    return signature;
}

}  // namespace rainshot
