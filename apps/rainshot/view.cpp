#include <fmt/format.h>
#include <tbb/info.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "base/core/data_folder.h"
#include "base/core/error.h"
#include "commands.h"

namespace rainshot {

void view(const Options& options) {
    std::vector<std::string> words{
        running_program().replace_filename("rainshot-view"), options.input, options.quality,
        std::to_string(options.threads.value_or(tbb::info::default_concurrency())),
        options.stats.value_or("")};
    words.append_range(options.overrides);
    std::vector<char*> arguments(words.size() + 1);
    for (size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

    // The viewer would inherit the blocked signals, but not the thread that waits for them.
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, nullptr);
    execv(arguments[0], arguments.data());
    throw Error(
        fmt::format("cannot start the viewer, {}: {}; install rainshot-viewer, or write a "
                    "frame to a file with rainshot preview",
                    words[0], std::strerror(errno)));
}

}  // namespace rainshot
