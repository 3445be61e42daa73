#include "io/files/pending_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <mutex>
#include <set>
#include <utility>

#include "base/core/error.h"
#include "io/files/temporary_file.h"

namespace rainshot {

namespace fs = std::filesystem;

namespace {

struct Temporaries {
    std::mutex mutex;
    std::set<const fs::path*> paths;
    std::set<fs::path> tidied_folders;
};

Temporaries& temporaries() {
    static Temporaries all;
    return all;
}

}  // namespace

PendingFile::PendingFile(fs::path target) : target_(std::move(target)) {
    std::error_code error;
    const fs::path folder = fs::absolute(target_).parent_path();
    fs::create_directories(folder, error);
    if (error) fail(error.message());

    const fs::file_status existing = fs::status(target_, error);
    if (!fs::status_known(existing)) fail(error.message());
    if (fs::is_directory(existing)) fail("it is a folder");
    if (fs::is_other(existing)) fail("it is not an ordinary file");

    const std::scoped_lock lock(temporaries().mutex);
    if (temporaries().tidied_folders.insert(folder).second) remove_dead_temporaries(folder);
    descriptor_ = create_temporary(folder, temporary_);
    check(descriptor_ >= 0);
    temporaries().paths.insert(&temporary_);
}

PendingFile::~PendingFile() {
    ::close(descriptor_);
    const std::scoped_lock lock(temporaries().mutex);
    ::unlink(temporary_.c_str());  // After a commit there is no such file.
    temporaries().paths.erase(&temporary_);
}

void PendingFile::abandon_all() {
    temporaries().mutex.lock();
    for (const fs::path* path : temporaries().paths) ::unlink(path->c_str());
}

void PendingFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        check(written >= 0 || errno == EINTR);
        if (written > 0) bytes.remove_prefix(written);
    }
}

void PendingFile::take_back(size_t last_bytes) {
    const off_t size = ::lseek(descriptor_, 0, SEEK_END);
    check(size >= 0 && ::ftruncate(descriptor_, size - static_cast<off_t>(last_bytes)) == 0);
}

void PendingFile::commit() {
    // A full disk may show only now, and the bytes must be stored before the name is.
    check(::fsync(descriptor_) == 0);
    // Closing can report a failure too. A duplicate is closed, to hold the lock until the rename.
    const int copy = ::fcntl(descriptor_, F_DUPFD_CLOEXEC, 0);
    check(copy >= 0 && ::close(copy) == 0);
    check(::rename(temporary_.c_str(), target_.c_str()) == 0);
}

void PendingFile::fail(std::string_view cause) const {
    throw Error({target_.string()}, fmt::format("cannot write: {}", cause));
}

void PendingFile::check(bool succeeded) const {
    if (!succeeded) fail(std::generic_category().message(errno));
}

}  // namespace rainshot
