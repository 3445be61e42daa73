#pragma once

#include <filesystem>
#include <string_view>

namespace rainshot {

/// A file that takes its name only when it is whole. Until `commit` it is a hidden temporary beside
/// the target, which the destructor removes. A target that is a link is written through. Every
/// failure is an Error that names the target.
class PendingFile {
public:
    /// Creates the target's folders, and clears away what killed runs left there.
    explicit PendingFile(std::filesystem::path target);
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile();

    /// For a library that writes the file itself, and closes it before `commit`.
    const std::filesystem::path& temporary() const { return temporary_; }

    const std::filesystem::path& target() const { return target_; }

    /// Appends, also to what a library wrote.
    void write(std::string_view bytes);
    void take_back(size_t last_bytes);
    void commit();

    /// For a process that is about to die: removes every temporary, and blocks any new one.
    static void abandon_all();

    [[noreturn]] void fail(std::string_view cause) const;

private:
    void check(bool succeeded) const;

    std::filesystem::path target_;
    std::filesystem::path destination_;
    std::filesystem::path temporary_;
    int lock_ = -1;
    int descriptor_ = -1;
};

}  // namespace rainshot
