#include "base/core/error.h"

namespace rainshot {
namespace {

std::string prefix(const Location& where) {
    if (where.source.empty()) return "";
    std::string text = where.source;
    for (const int number : {where.line, where.column}) {
        if (number <= 0) break;
        text.append(":").append(std::to_string(number));
    }
    return text + ": ";
}

}  // namespace

Error::Error(const Location& where, const std::string& cause)
    : std::runtime_error(prefix(where) + cause) {}

}  // namespace rainshot
