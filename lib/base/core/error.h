#pragma once

#include <stdexcept>
#include <string>

namespace rainshot {

/// Where bad input came from. Lines and columns count from 1; 0 means unknown.
struct Location {
    std::string source;
    int line = 0;
    int column = 0;
};

/// A fault that the user can mend. `what()` reads "source:line:column: cause".
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& cause) : std::runtime_error(cause) {}
    Error(const Location& where, const std::string& cause);
};

/// The result of `work`, with `where` put in front of any Error that it throws.
template <class Work>
auto located(const Location& where, Work work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Error(where, error.what());
    }
}

}  // namespace rainshot
