#include "base/core/data_folder.h"

#include <cstdlib>

#ifdef __APPLE__
#include <mach-o/dyld.h>

#include <array>
#include <climits>
#endif

namespace rainshot {

std::filesystem::path running_program() {
    // The archive starts the program through a loader, which is then what the system names.
    if (const char* launcher = std::getenv("RAINSHOT_LAUNCHER")) return launcher;
#ifdef __APPLE__
    std::array<char, PATH_MAX> name{};
    uint32_t size = name.size();
    _NSGetExecutablePath(name.data(), &size);
    return std::filesystem::canonical(name.data());
#else
    return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

std::filesystem::path data_folder() {
    return running_program().parent_path().parent_path() / RAINSHOT_DATA_FOLDER;
}

}  // namespace rainshot
