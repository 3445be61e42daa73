#include "io/files/destination.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

fs::path followed(const fs::path& file, int& links_left) {
    std::error_code ignored;
    fs::path reached;
    for (const fs::path& part : file) {
        if (part.empty() || part == ".") continue;
        reached = part == ".." ? reached.parent_path() : reached / part;
        if (is_symlink(reached, ignored) && links_left-- > 0)
            reached = followed(reached.parent_path() / read_symlink(reached, ignored), links_left);
    }
    return reached;
}

}  // namespace

fs::path destination_of(const fs::path& file) {
    int links_left = 40;  // As many as Linux follows.
    return followed(absolute(file), links_left);
}

}  // namespace rainshot
