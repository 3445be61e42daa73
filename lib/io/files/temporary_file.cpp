#include "io/files/temporary_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cerrno>
#include <random>

#include "io/files/digest.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view suffix = ".part";

std::string prefix_on_this_machine() {
    utsname machine{};
    uname(&machine);
    return fmt::format(".rainshot-{:.12}-", digest_of(machine.nodename));
}

}  // namespace

int create_temporary(const fs::path& folder, fs::path& name) {
    std::random_device random;
    while (true) {
        name = folder / fmt::format("{}{:08x}{:08x}{}", prefix_on_this_machine(), random(),
                                    random(), suffix);
        const int descriptor =
            ::open(name.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0) return descriptor;
        // Where there are no locks this fails, but then nobody can take one to remove the file.
        ::flock(descriptor, LOCK_EX);
        // Until it was locked, another process could take it for dead.
        if (::access(name.c_str(), F_OK) == 0 || errno != ENOENT) return descriptor;
        ::close(descriptor);
    }
}

void remove_dead_temporaries(const fs::path& folder) {
    const std::string prefix = prefix_on_this_machine();
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        const std::string name = entry.path().filename().string();
        if (!name.starts_with(prefix) || !name.ends_with(suffix)) continue;
        const int descriptor = ::open(entry.path().c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC);
        if (descriptor < 0) continue;
        if (::flock(descriptor, LOCK_EX | LOCK_NB) == 0) ::unlink(entry.path().c_str());
        ::close(descriptor);
    }
}

}  // namespace rainshot
