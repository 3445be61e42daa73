#include "job/farm/process.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <memory>
#include <system_error>

#include "base/core/error.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS declares it nowhere.

namespace rainshot {
namespace {

struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

/// Unlike a pipe, a file never fills while its reader waits.
File nameless_file(const std::string& text) {
    File file(std::tmpfile());
    if (!file || std::fwrite(text.data(), 1, text.size(), file.get()) != text.size() ||
        std::fseek(file.get(), 0, SEEK_SET) != 0) {
        throw Error("cannot write a temporary file: " + std::generic_category().message(errno));
    }
    return file;
}

pid_t start(Arguments command, std::FILE* input, std::FILE* output) {
    std::vector<char*> arguments;
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, fileno(output), STDOUT_FILENO);
    // We block the signals that end a program, and the child must not.
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    pid_t child = 0;
    const int error =
        posix_spawnp(&child, arguments[0], &streams, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    if (error != 0)
        throw Error({command[0]}, "cannot run: " + std::generic_category().message(error));
    return child;
}

}  // namespace

std::optional<std::string> output_of(Arguments command, const std::string& input) {
    const File given = nameless_file(input);
    const File printed = nameless_file("");
    int status = 0;
    const pid_t child = start(std::move(command), given.get(), printed.get());
    if (waitpid(child, &status, 0) != child || status != 0) return std::nullopt;

    if (std::fseek(printed.get(), 0, SEEK_SET) != 0) return std::nullopt;
    std::string text;
    for (int letter = 0; (letter = std::fgetc(printed.get())) != EOF;)
        text += static_cast<char>(letter);
    return text;
}

}  // namespace rainshot
