#include "io/files/seal.h"

#include <fmt/format.h>

#include <fstream>

#include "io/files/big_endian.h"
#include "io/files/destination.h"
#include "io/files/digest.h"
#include "io/files/little_endian.h"
#include "io/files/png_chunk.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view keyword = "rainshot";

/// What must stay at the very end of a file.
std::string end_marker(SealPlace place) {
    if (place == SealPlace::png_text) return PngChunk{"IEND", ""}.bytes();
    if (place == SealPlace::gif_comment) return ";";
    return place == SealPlace::jpeg_comment ? "\xff\xd9" : "";
}

/// All that follows the bytes which `checksum` covers.
std::string ending(SealPlace place, std::string_view fingerprint, std::string_view checksum) {
    std::string text = fmt::format(
        "{}{}{} {}\n", keyword, place == SealPlace::png_text ? '\0' : ' ', fingerprint, checksum);
    switch (place) {
        case SealPlace::png_text:
            return PngChunk{"tEXt", text}.bytes() + end_marker(place);
        case SealPlace::jpeg_comment:
            return fmt::format("\xff\xfe{}{}{}", big_endian(2 + text.size(), 2), text,
                               end_marker(place));
        case SealPlace::movie_box:
            return big_endian(8 + text.size()) + "free" + text;
        case SealPlace::ebml_void:
            return fmt::format("\xec{}{}", big_endian(0x80 + text.size(), 1), text);
        case SealPlace::gif_comment:
            return fmt::format("!\xfe{}{}{}{}", big_endian(text.size(), 1), text, '\0',
                               end_marker(place));
        case SealPlace::riff_chunk:
            return fmt::format("SEAL{}{}{}", little_endian(text.size()), text,
                               std::string(text.size() % 2, '\0'));
        default:
            return text;
    }
}

fs::path seal_beside(const fs::path& file) {
    const fs::path real = destination_of(file);
    return real.parent_path() / fmt::format(".{}.seal", real.filename().string());
}

/// Lengthens a WebM's Segment, since readers warn of anything after it. Its size takes eight bytes.
void extend_segment(const PendingFile& file, size_t extra) {
    std::fstream stream(file.temporary(), std::ios::in | std::ios::out | std::ios::binary);
    std::string start(64, '\0');
    stream.read(start.data(), std::ssize(start));
    const size_t size_at = start.find("\x18\x53\x80\x67") + 4;
    stream.seekp(static_cast<std::streamoff>(size_at));
    stream << '\x01' << big_endian(fs::file_size(file.temporary()) + extra - size_at - 8, 7);
    stream.close();
    if (!stream) file.fail(std::generic_category().message(errno));
}

/// Returns nothing if the file is shorter than `count`.
std::string last_bytes(const fs::path& file, std::streamsize count) {
    std::ifstream stream(file, std::ios::binary);
    std::string bytes(count, '\0');
    return stream.seekg(-count, std::ios::end).read(bytes.data(), count) ? bytes : "";
}

}  // namespace

void commit_sealed(PendingFile& file, SealPlace place, std::string_view fingerprint) {
    if (!fingerprint.empty()) {
        if (place == SealPlace::ebml_void) extend_segment(file, seal_size(place, fingerprint));
        file.take_back(end_marker(place).size());
        const std::string seal = ending(place, fingerprint, digest_of_file(file.temporary()));
        if (place == SealPlace::beside) {
            // The seal goes first, so that a full disk leaves the earlier file as it was.
            PendingFile companion(seal_beside(file.target()));
            companion.write(seal);
            companion.commit();
        } else {
            file.write(seal);
        }
    }
    file.commit();
}

size_t seal_size(SealPlace place, std::string_view fingerprint) {
    if (fingerprint.empty() || place == SealPlace::beside) return 0;
    return ending(place, fingerprint, std::string(digest_size, '0')).size() -
           end_marker(place).size();
}

FileState state_of(const fs::path& file, SealPlace place, std::string_view fingerprint) {
    std::error_code error;
    const uintmax_t size = fs::file_size(file, error);
    if (error) return FileState::missing;

    const bool beside = place == SealPlace::beside;
    const std::string model = ending(place, fingerprint, std::string(digest_size, '0'));
    const std::string found = last_bytes(beside ? seal_beside(file) : file, std::ssize(model));
    const size_t start = model.find(keyword) + keyword.size() + 1;
    if (found.compare(0, start, model, 0, start) != 0) return FileState::damaged;
    if (found.compare(start, digest_size, fingerprint) != 0) return FileState::stale;
    const std::string checksum = digest_of_file(file, beside ? size : size - found.size());
    return found == ending(place, fingerprint, checksum) ? FileState::current : FileState::damaged;
}

}  // namespace rainshot
