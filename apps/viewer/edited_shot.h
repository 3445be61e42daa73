#pragma once

#include <chrono>
#include <set>

#include "base/params/parameter.h"
#include "job/commands/open_shot.h"

namespace rainshot {

/// A shot's file, the command line's `--set` flags, and the changes not yet saved, in that order.
/// It always holds the last shot that was good.
class EditedShot {
public:
    using Assignments = std::vector<std::string>;

    /// Throws Error for a bad shot.
    EditedShot(std::filesystem::path file, Assignments flags);

    const std::shared_ptr<const OpenShot>& open() const { return open_; }
    const std::vector<Parameter>& parameters() const { return parameters_; }
    const std::set<double>& keyframes() const { return keyframes_; }
    const Assignments& changes() const { return changes_; }
    /// Why the latest reload or change was refused. It is empty after a success.
    const std::string& error() const { return error_; }

    /// Reloads if the file, or any that it names, has been written, and returns true if so.
    bool reload_if_written();
    /// Each `key.path=VALUE` replaces any earlier change to its key. All are refused if one is.
    void change(const Assignments& assignments);
    void undo();

    bool can_be_saved() const;
    /// Writes the changes into the file's text. Throws Error.
    void save();
    /// Returns the flags and changes as `--set` arguments, quoted for a shell.
    std::string as_flags() const;

private:
    void load(const Assignments& changes);
    void try_to_load(const Assignments& changes);

    std::filesystem::path file_;
    Assignments flags_;
    Assignments changes_;
    std::string text_;  ///< This is the file's text as it was when `shot_` was loaded.
    std::shared_ptr<const OpenShot> open_;
    std::vector<Parameter> parameters_;
    std::set<double> keyframes_;
    std::string error_;
    uint64_t file_signature_ = 0;
    uint64_t inputs_signature_ = 0;
    std::chrono::steady_clock::time_point next_inputs_poll_;
};

}  // namespace rainshot
