// Writes the pages that are generated from the parameter declarations into a folder.
#include <cstdlib>
#include <iostream>

#include "io/files/pending_file.h"
#include "job/shot/generated_docs.h"

int main(int argc, char** argv) try {
    if (argc != 2) throw std::invalid_argument("usage: rainshot_docs FOLDER");
    for (const auto& [name, text] : rainshot::generated_docs()) {
        rainshot::PendingFile file(std::filesystem::path(argv[1]) / name);
        file.write(text);
        file.commit();
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
}
