#include "core/error.h"

namespace rainshot {
namespace {

std::string prefix(const Location& where) {
    if (where.source.empty()) return "";
    std::string text = where.source;
    if (where.line > 0) text += ":" + std::to_string(where.line);
    if (where.line > 0 && where.column > 0) text += ":" + std::to_string(where.column);
    return text + ": ";
}

}  // namespace

Error::Error(const Location& where, const std::string& cause)
    : std::runtime_error(prefix(where) + cause) {}

}  // namespace rainshot
