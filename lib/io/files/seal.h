#pragma once

#include <cstdint>

#include "io/files/pending_file.h"

// A seal records a file's fingerprint, which hashes all of its inputs, and a checksum of its bytes.
namespace rainshot {

/// Where a format has room for a seal.
enum class SealPlace : uint8_t {
    after_end,     ///< After the data, which readers that follow offsets never look beyond.
    png_text,      ///< The last chunk before the end.
    jpeg_comment,  ///< The last segment before the end.
    movie_box,     ///< A final `free` box.
    ebml_void,     ///< A Void element at the end of a WebM's Segment.
    gif_comment,   ///< The last extension before the end.
    riff_chunk,    ///< A final chunk, which the size in the file's header must count.
    beside,        ///< In a hidden sidecar file.
};

enum class FileState : uint8_t { current, missing, damaged, stale };

/// Commits a whole file. An empty fingerprint leaves it unsealed.
void commit_sealed(PendingFile& file, SealPlace place, std::string_view fingerprint);

/// The bytes that `commit_sealed` adds to a file.
size_t seal_size(SealPlace place, std::string_view fingerprint);

/// A file with no seal cannot be told from one that is cut short, so it counts as damaged.
FileState state_of(const std::filesystem::path& file, SealPlace place,
                   std::string_view fingerprint);

}  // namespace rainshot
