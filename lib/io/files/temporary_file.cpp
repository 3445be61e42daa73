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
constexpr std::string_view lock_suffix = ".lock.part";

fs::path lock_of(fs::path temporary) {
    return temporary.replace_extension(lock_suffix);
}

std::string prefix_on_this_machine() {
    utsname machine{};
    uname(&machine);
    return fmt::format(".rainshot-{:.16}-", digest_of(machine.nodename));
}

}  // namespace

int claim_temporary(const fs::path& folder, fs::path& name) {
    std::random_device random;
    while (true) {
        name = folder / fmt::format("{}{:08x}{:08x}{}", prefix_on_this_machine(), random(),
                                    random(), suffix);
        const fs::path lock = lock_of(name);
        const int descriptor = ::open(lock.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0) return descriptor;
        // Where there are no locks this fails, but then nobody can take one to remove the file.
        ::flock(descriptor, LOCK_EX);
        // Until it was locked, another process could take it for dead.
        if (::access(lock.c_str(), F_OK) == 0 || errno != ENOENT) return descriptor;
        ::close(descriptor);
    }
}

void remove_temporary(const fs::path& name) {
    ::unlink(name.c_str());
    ::unlink(lock_of(name).c_str());
}

void remove_dead_temporaries(const fs::path& folder) {
    const std::string prefix = prefix_on_this_machine();
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        std::string name = entry.path().filename().string();
        if (!name.starts_with(prefix) || !name.ends_with(lock_suffix)) continue;
        name.replace(name.size() - lock_suffix.size(), lock_suffix.size(), suffix);
        const int descriptor = ::open(entry.path().c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC);
        if (descriptor < 0) continue;
        if (::flock(descriptor, LOCK_EX | LOCK_NB) == 0) remove_temporary(folder / name);
        ::close(descriptor);
    }
}

}  // namespace rainshot
