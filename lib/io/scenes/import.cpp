#include "io/scenes/import.h"

#include "base/core/text.h"
#include "io/scenes/course.h"

namespace rainshot {
namespace {

constexpr size_t max_file_megabytes = 32;

bool has_extension(const std::filesystem::path& file, std::string_view extension) {
    return lower_case(file.extension().string()) == extension;
}

}  // namespace

bool is_importable(const std::filesystem::path& file) {
    return has_extension(file, ".rt") || has_extension(file, ".json");
}

ImportedScene import_scene(const std::filesystem::path& file, RtAnchor anchor) {
    const std::string bytes = read_file(file, max_file_megabytes);
    ImportedScene scene = has_extension(file, ".rt") ? parse_rt(bytes, file.string(), anchor)
                                                     : parse_course_json(bytes, file);
    for (const auto& [path, where] : scene.meshes) require_file(path, where);
    return scene;
}

}  // namespace rainshot
