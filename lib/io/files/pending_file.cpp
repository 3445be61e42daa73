#include "io/files/pending_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <mutex>
#include <set>
#include <utility>

#include "base/core/error.h"
#include "io/files/destination.h"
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

PendingFile::PendingFile(fs::path target)
    : target_(std::move(target)), destination_(destination_of(target_)) {
    std::error_code error;
    const fs::path folder = destination_.parent_path();
    fs::create_directories(folder, error);
    if (error) fail(error.message());

    // The system's own view of the target, which shows a link that it forbids us to follow.
    const fs::file_status existing = fs::status(target_, error);
    if (!fs::status_known(existing)) fail(error.message());
    if (fs::is_directory(existing) || !target_.has_filename()) fail("it is a folder");
    if (fs::is_other(existing)) fail("it is not an ordinary file");

    const std::scoped_lock lock(temporaries().mutex);
    if (temporaries().tidied_folders.insert(folder).second) remove_dead_temporaries(folder);
    lock_ = claim_temporary(folder, temporary_);
    check(lock_ >= 0);
    descriptor_ =
        ::open(temporary_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0) {
        const std::string cause = std::generic_category().message(errno);
        ::close(lock_);
        remove_temporary(temporary_);
        fail(cause);
    }
    temporaries().paths.insert(&temporary_);
}

PendingFile::~PendingFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
    ::close(lock_);
    const std::scoped_lock lock(temporaries().mutex);
    remove_temporary(temporary_);
    temporaries().paths.erase(&temporary_);
}

void PendingFile::abandon_all() {
    temporaries().mutex.lock();
    for (const fs::path* path : temporaries().paths) remove_temporary(*path);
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
    check(::close(std::exchange(descriptor_, -1)) == 0);
    check(::rename(temporary_.c_str(), destination_.c_str()) == 0);
}

void PendingFile::fail(std::string_view cause) const {
    throw Error({target_.string()}, fmt::format("cannot write: {}", cause));
}

void PendingFile::check(bool succeeded) const {
    if (!succeeded) fail(std::generic_category().message(errno));
}

}  // namespace rainshot
