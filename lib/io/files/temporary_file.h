#pragma once

#include <filesystem>

// A temporary's name tells which machine made it, and its maker holds a lock on an empty file
// beside it. The system drops the lock however the process ends. The temporary itself is never
// locked, because on an SMB share a lock bars reading and writing through any other descriptor.
namespace rainshot {

/// Claims a hidden `name` in `folder`, for the caller to create. Returns the descriptor that holds
/// its lock, or -1 with errno set.
int claim_temporary(const std::filesystem::path& folder, std::filesystem::path& name);

/// Removes a temporary, if it is still there, and then the file of its lock.
void remove_temporary(const std::filesystem::path& name);

/// Removes the temporaries that dead processes of this machine left. Other machines' stay, because
/// some shared file systems keep each machine's locks to itself.
void remove_dead_temporaries(const std::filesystem::path& folder);

}  // namespace rainshot
