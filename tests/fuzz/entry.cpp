// What libFuzzer calls. It leaves options that start with two dashes to us.

#include <fmt/format.h>

#include <cstdint>
#include <cstdlib>
#include <span>

#include "base/core/error.h"
#include "fuzz/parsers.h"

namespace {

rainshot::Parser chosen = nullptr;

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming,readability-non-const-parameter)
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    for (const std::string_view argument : std::span(*arguments, *count)) {
        for (const auto& [name, parser] : rainshot::parsers()) {
            if (argument == fmt::format("--parser={}", name)) chosen = parser;
        }
    }
    if (chosen != nullptr) return 0;
    fmt::print(stderr, "give --parser=NAME, where NAME is a folder of tests/fuzz/seeds\n");
    std::_Exit(EXIT_FAILURE);
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
    try {
        chosen({reinterpret_cast<const char*>(bytes), size});
    } catch (const rainshot::Error&) {  // NOLINT(bugprone-empty-catch): a refusal is no fault.
    }
    return 0;
}
