#include "base/core/accents.h"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

namespace rainshot {
namespace {

std::string normalised(const std::string& text, UNormalization2Mode mode) {
    UErrorCode status = U_ZERO_ERROR;
    std::string result;
    icu::StringByteSink sink(&result);
    if (const auto* form = icu::Normalizer2::getInstance(nullptr, "nfc", mode, status))
        form->normalizeUTF8(0, text, sink, nullptr, status);
    return result;
}

}  // namespace

std::filesystem::path with_accents_as_stored(const std::filesystem::path& folder,
                                             const std::string& name) {
    for (const std::string& spelling :
         {name, normalised(name, UNORM2_COMPOSE), normalised(name, UNORM2_DECOMPOSE)}) {
        std::error_code ignored;
        if (exists(folder / spelling, ignored)) return folder / spelling;
    }
    return folder / name;
}

}  // namespace rainshot
