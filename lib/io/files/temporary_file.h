#pragma once

#include <filesystem>

// A temporary's name tells which machine made it, and its maker holds a lock on it. The system
// drops the lock however the process ends.
namespace rainshot {

/// Creates and locks a hidden file in `folder`. Returns its descriptor, or -1 with errno set.
int create_temporary(const std::filesystem::path& folder, std::filesystem::path& name);

/// Removes the temporaries that dead processes of this machine left. Other machines' stay, because
/// some shared file systems keep each machine's locks to itself.
void remove_dead_temporaries(const std::filesystem::path& folder);

}  // namespace rainshot
