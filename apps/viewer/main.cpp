#include <tbb/global_control.h>

#include <iostream>

#include "base/params/spelling.h"
#include "io/files/overwrite.h"
#include "io/files/pending_file.h"
#include "viewer.h"

namespace rainshot {
namespace {

/// `rainshot view` has checked the words: SHOT QUALITY THREADS STATS [KEY.PATH=VALUE]...
void view(const std::vector<std::string>& words) {
    constexpr size_t fixed = 4;
    if (words.size() < fixed) throw Error("this program is started by: rainshot view SHOT");
    const auto quality = spelling::named<Quality>(words[1], quality_names);
    const int threads = std::stoi(words[2]);
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);

    EditedShot edited(words[0], {words.begin() + fixed, words.end()});
    std::optional<PendingFile> report;
    if (!words[3].empty()) {
        refuse_to_overwrite(edited.open()->inputs(), words[3]);
        report.emplace(words[3]);
    }
    const std::string stats = Viewer(std::move(edited), quality, threads).run();
    if (!report) return;
    report->write(stats);
    report->commit();
}

}  // namespace
}  // namespace rainshot

int main(int argc, char** argv) {
    try {
        rainshot::view({argv + 1, argv + argc});
        return EXIT_SUCCESS;
    } catch (const std::bad_alloc&) {
        std::cerr << "out of memory\n";
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
    }
    return EXIT_FAILURE;
}
